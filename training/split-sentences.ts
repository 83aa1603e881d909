// Reads {subject, body} as JSON Lines, and writes for each the sentences that the product would show its model.
import { createInterface } from 'node:readline';
import { ownWords } from '../core/reading.ts';
import { splitSentences } from '../extractors/sentences.ts';
import { splitBody } from '../extractors/zones/index.ts';

for await (const line of createInterface({ input: process.stdin })) {
  const { subject, body }: { subject: string; body: string } = JSON.parse(line);
  const parts = splitBody({ subject, text: body, html: null, from: { email: 'author@example.com' } });
  console.log(JSON.stringify(splitSentences(ownWords(parts)).map(({ text }) => text)));
}
