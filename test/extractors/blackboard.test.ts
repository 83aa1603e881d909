import { expect, test } from 'vitest';
import type { Extractor } from '../../core/extractor.ts';
import { blackboard } from '../../extractors/blackboard.ts';
import { johnsContext, sampleMail } from './sample-mail.ts';

const read = (...extractors: Extractor[]) => blackboard(extractors)(sampleMail(), johnsContext);
const giving = (name, findings, needs = []): Extractor => ({
  name,
  needs,
  gives: Object.keys(findings) as never,
  read: () => findings,
});
const part = (text) => ({ part: [{ kind: 'own', text }] });

test('an extractor runs after every giver of what it needs, and sees who made each annotation', async () => {
  const echo: Extractor = {
    name: 'echo',
    needs: ['part'],
    gives: ['sentence'],
    read: async (board) => ({
      sentence: board.part.map(({ text, maker }) => ({ text: `${maker}: ${text}`, paragraph: 0, listItem: false })),
    }),
  };
  const { sentences } = await read(giving('first', part('a')), echo, giving('second', part('b')));
  expect(sentences.map(({ text }) => text)).toEqual(['first: a', 'second: b']);
});

test('extractors that wait for each other are named', () => {
  const circle = [giving('hen', { part: [] }, ['sentence']), giving('egg', { sentence: [] }, ['part'])];
  expect(() => blackboard(circle)).toThrow('hen, egg');
});

test('a reason to stop ends the reading, outranks a note and drops the proposals', async () => {
  const reading = await read(
    giving('eager', { proposal: [{ description: 'Register' }], verdict: [{ status: 'analysed', reason: 'In part' }] }),
    giving('stopper', { verdict: [{ status: 'skipped', reason: 'Bulk' }] }),
    giving('late', part('never')),
  );
  expect(reading).toMatchObject({ status: 'skipped', reason: 'Bulk', proposals: [], parts: [] });
});

test('a note that only a part was read lets the reading go on', async () => {
  const reading = await read(
    giving('note', { verdict: [{ status: 'analysed', reason: 'In part' }] }),
    giving('late', part('read')),
  );
  expect(reading).toMatchObject({ status: 'analysed', reason: 'In part', parts: [{ text: 'read' }] });
});

test('the surest category wins, and mail is personal without one', async () => {
  const category = [
    { category: 'bulk', confidence: 0.4 },
    { category: 'automated', confidence: 0.9 },
  ];
  expect((await read(giving('kinds', { category }))).category).toBe('automated');
  expect((await read()).category).toBe('personal');
});

test('acts and times are filed under their sentences', async () => {
  const { sentences } = await read(
    giving('all', {
      sentence: [{ text: 'Hi.' }, { text: 'Send it today.' }],
      act: [{ sentence: 1, act: 'request', confidence: 0.9 }],
      time: [{ text: 'today', span: { sentence: 1, from: 8, to: 13 } }],
    }),
  );
  expect(sentences).toEqual([
    { text: 'Hi.', acts: {}, times: [] },
    { text: 'Send it today.', acts: { request: 0.9 }, times: [{ text: 'today' }] },
  ]);
});
