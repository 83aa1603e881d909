import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { askContentsSchema } from '../../../core/task-contents.ts';
import * as cases from './cases.ts';
import { lena, listed, me, omar, proposalsOf, tasksOf } from './mail.ts';

describe.each([
  ['wordings', cases.WORDINGS],
  ['what "it" means', cases.REFERENTS],
  ['one task per ask', cases.ONE_TASK_PER_ASK],
  ['beside meetings', cases.BESIDE_MEETINGS],
  ['owners', cases.OWNERS],
  ['promises and waits', cases.PROMISES_AND_WAITS],
])('%s', (_, kind) => {
  it.each(kind)('%j', async (body, tasks, envelope = {}) => expect(await listed(body, envelope)).toEqual(tasks));
});

it.each(cases.NO_TASKS)('makes no task of %j', async (body) => expect(await listed(body)).toEqual([]));

describe('a proposal', () => {
  it('quotes every sentence of the ask, and keeps its condition', async () => {
    const body = 'Hello,\n\n{request} If legal agrees, please sign the deed. It is due on Friday.';
    expect(await tasksOf(body)).toMatchObject([
      {
        type: 'request',
        originator: 'nora@corp.example',
        due: '2027-03-05T17:00:00.000Z',
        evidence: ['If legal agrees, please sign the deed.', 'It is due on Friday.'],
        contents: { wants: 'action', condition: 'if legal agrees' },
      },
    ]);
  });

  it('names everyone whom the user waits for', async () => {
    expect(await tasksOf('{question} Who has the key?', { from: me, to: [omar, lena] })).toMatchObject([
      { type: 'waiting', originator: omar.email, contents: { wants: 'question', asked: [omar.email, lena.email] } },
    ]);
  });

  it("makes the user's own line of their action list a commitment", async () => {
    const tasks = await tasksOf('- {request} Omar: fix the gate\n- {request} Robert: pay the rent', {
      from: me,
      to: [omar],
    });
    expect(tasks.map(({ type, originator }) => [type, originator])).toEqual([
      ['waiting', omar.email],
      ['commitment', omar.email],
    ]);
  });

  it('describes a correction by what is wrong', async () => {
    expect(
      await tasksOf('{correction} The staff page lists me as an intern. {correction} Could you fix it?'),
    ).toMatchObject([
      { type: 'record-update', description: expect.stringContaining('staff page lists me as an intern') },
    ]);
  });

  it("is still made, faintly, of someone else's ask", async () => {
    const [proposal] = await proposalsOf('{request} Please wash the van.', { to: [omar], cc: [me] });
    expect(proposal?.confidence).toBeGreaterThan(0.02);
    expect(proposal?.confidence).toBeLessThan(0.3);
  });

  it('is well formed whatever the words', async () => {
    const word = fc.constantFrom(
      ...'please send it me I you and , if the Omar by Friday $& ( " - : can to İ 😀'.split(' '),
    );
    const property = fc.asyncProperty(fc.array(word, { maxLength: 40 }), async (words) => {
      const text = `Please ${words.join(' ')} now`;
      for (const { description, evidence, contents } of await proposalsOf(`{request} ${text}`, {
        subject: '$1 plan',
      })) {
        expect(description).toMatch(/^\S.{0,240}$/u);
        expect(evidence).toEqual([text.replace(/ +/g, ' ')]);
        expect(askContentsSchema.parse(contents)).toEqual(contents);
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 200 });
  });
});

it.each([
  '{request} No further approval is required.',
  "{request} Let me use yesterday's closing price.",
  '{promise} I am writing to update you on the search.',
  '{promise} I will think about it.',
  '{promise} I will send it around from time to time.',
  '{request} I appreciate any help you can provide.',
  '{question} Need help?',
])('puts nothing on a list for %j, however sure the model is', async (body) => {
  expect(await listed(body)).toEqual([]);
});
