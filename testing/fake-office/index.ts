import { installBridge } from './broker.ts';
import { installOffice } from './office.ts';
import type { FakeClient } from './types.ts';

/** The script to serve in place of office.js. The page then has `window.fakeOutlook`. */
export const fakeOfficeScript = (client: FakeClient): string =>
  `(${installOffice})(${JSON.stringify(client)});${client.nestedAppAuth ? `(${installBridge})()` : ''}`;
