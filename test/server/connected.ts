import { toMail } from '../../server/intake/envelope.ts';
import { requestSync } from '../../server/intake/sync.ts';
import { openTenant } from '../connectors/graph/tenant.ts';
import { openRadar, proposal, START } from './harness.ts';

export const POLL = 30_000;

/** Each line that starts with "Please" or "Perhaps" is a sure or an unsure request, whatever the model would say. */
export const literalReader = {
  async read({ item, now }) {
    const text = item.message.text ?? '';
    const sentences = text
      .trim()
      .split('\n')
      .map((line) => ({ text: line, acts: line.startsWith('I will') ? { promise: 0.9 } : {}, times: [] }));
    const proposals = sentences
      .filter(({ text }) => /^(?:Please|Perhaps)/.test(text))
      .map(({ text }) =>
        proposal({ description: text, evidence: [text], confidence: text.startsWith('Please') ? 0.95 : 0.7 }),
      );
    const parts = [{ kind: 'own', text }];
    return {
      mail: toMail(item, { status: 'analysed', category: 'personal', parts, sentences, proposals }, now),
      body: parts,
    };
  },
  close: async () => {},
};

/** The real server, joined by the real connector to Ada's mailbox in the stand-in. `start` begins the polling. */
export async function openConnected(options = {}) {
  let now = () => START;
  const tenant = await openTenant(() => now());
  const h = await openRadar({ reader: literalReader, connect: () => tenant.connector, ...options });
  now = h.radar.clock;
  return {
    ...tenant,
    h,
    start: () => h.write(requestSync),
    poll: () => h.wait(POLL),
    fromBo: (text, fields = {}, folder = 'inbox') =>
      tenant.ada.receive({ from: tenant.bo.address, subject: text, text, ...fields }, folder),
  };
}
