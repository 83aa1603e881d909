// `radar-assistant/testing`, which docs/testing.md describes. What is exported here, we keep.

export { fakeOfficeScript } from './fake-office/index.ts';
export type { FakeClient, FakeMessage, FakeOutlook } from './fake-office/types.ts';
export { type Connected, type Mailbox, type StandIn, startConnected, startStandIn } from './microsoft.ts';
export { type Reports, simulate } from './simulate.ts';
