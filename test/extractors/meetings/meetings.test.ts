import { describe, expect, it } from 'vitest';
import { defineExtractor } from '../../../core/extractor.ts';
import type { Message } from '../../../core/message.ts';
import type { Act, ReadingContext } from '../../../core/reading.ts';
import { meetingContentsSchema, type Window } from '../../../core/task-contents.ts';
import { blackboard } from '../../../extractors/blackboard.ts';
import { meetings } from '../../../extractors/meetings/index.ts';
import { addressees } from '../../../extractors/people/addressees.ts';
import { people } from '../../../extractors/people/people.ts';
import { times } from '../../../extractors/times/index.ts';
import { johnsContext, sampleMail } from '../sample-mail.ts';
import { local, THURSDAY } from '../times/read-times.ts';

const [victor, dana] = [
  { name: 'Victor Lang', email: 'victor@corp.example' },
  { name: 'Dana Whitfield', email: 'dana@corp.example' },
];
const rooms = [{ name: 'Elm', email: 'elm@corp.example' }];

/** Sentences are parted by `|` and carry their act, as in `propose: Can we meet?`, so that retraining changes nothing here. */
async function read(labelled: string, mail: Partial<Message> = {}, context: Partial<ReadingContext> = {}) {
  const lines = labelled.split(' | ').map((line) => /^(?:([a-z]+): )?(.*)$/.exec(line) ?? []);
  const labels = defineExtractor({
    name: 'labels',
    needs: [],
    gives: ['sentence', 'act'],
    read: () => ({
      sentence: lines.map(([, , text = '']) => ({ text, paragraph: 0, listItem: false })),
      act: lines.flatMap(([, act], sentence) => (act ? [{ sentence, act: act as Act, confidence: 0.95 }] : [])),
    }),
  });
  const reader = blackboard([labels, times, people, addressees, meetings]);
  const { proposals } = await reader(sampleMail({ sentAt: THURSDAY, ...mail }), {
    ...johnsContext,
    people: [victor, dana],
    rooms,
    ...context,
  });
  return proposals.map((proposal) => ({ ...proposal, ...meetingContentsSchema.parse(proposal.contents) }));
}

const brief = (windows: (Window | undefined)[] = []) =>
  windows.map((one) => [one?.start, one?.end].filter(Boolean).map(local).join('..')).join('; ');

describe('when, for mail of Thursday 4 March', () => {
  it.each([
    ['propose: Shall we talk next week?', '03-08..03-13'],
    ['propose: Shall we talk Monday at 10 for 45 minutes?', '03-08 10:00..03-08 10:45'],
    [
      'propose: Shall we talk Tuesday? | availability: I have time 9 to 11 and 3 to 5.',
      '03-09 09:00..03-09 11:00; 03-09 15:00..03-09 17:00',
    ],
    [
      'propose: Shall we talk Monday or Tuesday? | availability: After 3 is best.',
      '03-08 15:00..03-09; 03-09 15:00..03-10',
    ],
    [
      'propose: Shall we talk next week? | availability: Tuesday or Friday would suit me.',
      '03-09..03-10; 03-12..03-13',
    ],
    ['propose: Shall we talk next week, from Thursday onwards?', '03-11..03-13'],
    ['propose: Shall we talk Tuesday afternoon? | availability: I am free from 2 to 4.', '03-09 14:00..03-09 16:00'],
    ['propose: Shall we talk Tuesday after 1 but before 4?', '03-09 13:00..03-09 16:00'],
    ["propose: Shall we talk on Monday about Friday's launch?", '03-08..03-09'],
    ['propose: Send the deck by Friday, and then we can meet on Tuesday.', '03-09..03-10'],
    ['propose: Shall we talk on Monday? | request: Please confirm by Friday.', '03-08..03-09'],
    ['We shipped on Tuesday. | propose: Shall we talk?', ''],
  ])('%s', async (text, wanted) => expect(brief((await read(text))[0]?.windows)).toBe(wanted));

  it('keeps what is ruled out apart from what is offered', async () => {
    const [meeting] = await read(
      "propose: Shall we talk next week? | availability: Any day but Friday, afternoons only. | availability: I'm in Leeds on Monday. | availability: Never after 4.",
    );
    expect(brief(meeting?.windows)).toBe('03-08..03-13');
    expect(brief(meeting?.excluded)).toBe('03-12..03-13; 03-08..03-09');
    expect(meeting).toMatchObject({ only: [{ from: '12:00', until: '17:00' }], never: [{ from: '16:00' }] });
  });

  it('takes the author for free only at times that they put forward', async () => {
    const free = async (text: string) => (await read(text))[0]?.authorIsFree;
    expect(await free('propose: Shall we talk on Tuesday?')).toBeUndefined();
    expect(await free('propose: Shall we talk on Tuesday at 3?')).toBe(true);
    expect(await free("propose: Shall we talk? | availability: I'm free all day Tuesday.")).toBe(true);
  });
});

describe('moving and cancelling', () => {
  it.each([
    [
      "move: Can we push Monday's design review to Wednesday at 11?",
      '03-08..03-09',
      '03-10 11:00',
      'Move the design review to Wednesday',
    ],
    ['move: Can we move the demo from Tuesday to Friday?', '03-09..03-10', '03-12..03-13', 'Move the demo to Friday'],
    [
      "move: Can we shift Tuesday's 10am sync to 3pm?",
      '03-09 10:00',
      '03-09 15:00',
      'Move the sync to Tue 9 Mar, 15:00',
    ],
    [
      'move: Can we move our 1:1 on Monday at 2 to Tuesday, same time?',
      '03-08 14:00',
      '03-09 14:00',
      'Move the 1:1 to Tuesday',
    ],
    [
      "cancel: I have to cancel Monday's demo. | propose: How about Wednesday instead?",
      '03-08..03-09',
      '03-10..03-11',
      'Move the demo to Wednesday',
    ],
    ['cancel: Please call off the vendor review on Tuesday at 10.', '03-09 10:00', '', 'Cancel the vendor review'],
  ])('%s', async (text, existing, windows, description) => {
    const found = await read(text);
    expect(found.map((one) => [brief([one.existing]), brief(one.windows), one.description])).toEqual([
      [existing, windows, description],
    ]);
  });

  it('takes a delay for no length', async () => {
    const [meeting] = await read('move: Can we push our call on Monday at 10 back an hour?');
    expect([brief(meeting?.windows), meeting?.minutes]).toEqual(['03-08 11:00', undefined]);
  });
});

describe('who and where', () => {
  const guests = async (...mail: Parameters<typeof read>) =>
    (await read(...mail))[0]?.attendees.map(({ email }) => email?.split('@')[0]);

  it('invites the sender and those named as coming, but nobody who is only copied or spoken of', async () => {
    expect(await guests('propose: Can I meet you and Victor?', { cc: [dana] })).toEqual(['fred', 'victor']);
    expect(await guests("propose: Can we meet about Victor's plan? | Dana should join too.")).toEqual(['fred', 'dana']);
    expect(await guests('propose: Can the three of us meet?', { cc: [dana] })).toEqual(['fred', 'dana']);
  });

  it("reads the user's own mail", async () => {
    const mail = { from: { email: 'john@corp.example' }, to: [victor] };
    expect(await read('propose: Can we meet to go over the budget?', mail, { own: true })).toMatchObject([
      {
        originator: 'john@corp.example',
        attendees: [victor],
        description: 'Meet Victor about the budget',
        topic: 'Budget',
      },
    ]);
  });

  it.each([
    ["propose: Let's meet in Elm.", { location: 'Elm', room: { email: 'elm@corp.example' } }],
    [
      "propose: Let's meet. | We need a room with a projector for ten people.",
      { room: { seats: 10, features: ['projector'] } },
    ],
    ["propose: Let's meet in my office.", { location: 'my office' }],
    ["propose: Let's meet every Monday at 9 on Teams.", { online: true, weekly: true }],
  ])('%s', async (text, wanted) => expect(await read(text)).toMatchObject([wanted]));
});

it('makes one proposal for each meeting, and none for an answer', async () => {
  const actions = async (text: string) => (await read(text)).map(({ action }) => action);
  expect(await actions('propose: Can we meet? | propose: How about Monday?')).toEqual(['arrange']);
  expect(
    await actions("cancel: Let's skip tomorrow's standup. | propose: Separately, can we meet about hiring?"),
  ).toEqual(['cancel', 'arrange']);
  expect(await actions('accept: Monday at 2 works.')).toEqual([]);
  expect(await actions("decline: I can't do Monday.")).toEqual([]);
});
