// Reads {subject, body} as JSON Lines, and writes for each the confidence of the surest task that it gives its one reader.
import { createInterface } from 'node:readline';
import { readMessage } from '../extractors/index.ts';

const ASKING = ['request', 'meeting', 'record-update'];
const me = { email: 'reader@example.com', aliases: [], name: '', timeZone: 'UTC' };
const envelope = {
  ...{ messageId: '<1@example.com>', references: [], from: { email: 'author@example.com' }, to: [me], cc: [] },
  ...{ replyTo: [], sentAt: '2001-11-14T15:00:00.000Z', utcOffset: null, html: null },
  ...{ headers: [], attachments: [], encrypted: false },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { subject, body }: { subject: string; body: string } = JSON.parse(line);
  const context = { me, own: false, people: [], rooms: [] };
  const { proposals } = await readMessage({ ...envelope, subject, text: body }, context);
  console.log(
    Math.max(0, ...proposals.filter(({ type }) => ASKING.includes(type)).map(({ confidence }) => confidence)),
  );
}
