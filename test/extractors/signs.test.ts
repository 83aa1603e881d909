import { expect, it } from 'vitest';
import { asks } from '../../extractors/asks/index.ts';
import { blackboard } from '../../extractors/blackboard.ts';
import { meetings } from '../../extractors/meetings/index.ts';
import { signs } from '../../extractors/signs/index.ts';
import { times } from '../../extractors/times/index.ts';
import { mailOf, taggedActs, UP_TO_ADDRESSEES } from './asks/mail.ts';

/** The tags are what a model might wrongly hear. */
async function tasksOf(body: string) {
  const read = blackboard([...UP_TO_ADDRESSEES, taggedActs(body), times, signs, asks, meetings]);
  return (await read(...mailOf(body))).proposals.filter(({ confidence }) => confidence >= 0.5);
}

it.each([
  ['{request} Please move the design review back an hour.', 'meeting: Move the design review 1 hour later'],
  ['{question} Can we push the planning session out two weeks?', 'meeting: Move the planning session 2 weeks later'],
  ["{request} Can you bring tomorrow's standup forward by 15 minutes?", 'meeting: Move the standup 15 minutes earlier'],
  ['{request} Could you shift the retro to Friday?', 'meeting: Move the retro to Friday'],
  ['{request} Please move the meeting notes to the wiki.', 'request: Move the meeting notes to the wiki'],
  ["{request} Please bring the presentation to Friday's call.", "request: Bring the presentation to Friday's call"],
  ['{propose} Can you book the projector for the workshop?', 'request: Book the projector for the workshop'],
  ['{propose} Can you book a workshop for Friday?', 'meeting: Arrange a workshop with Nora'],
  [
    '{propose} Can you set up a kickoff with Priya and Thandi?',
    'meeting: Arrange a kickoff with Nora, Priya and Thandi',
  ],
  ['{propose} Can you set up a kickoff for you, Hazel and me?', 'meeting: Arrange a kickoff with Nora and Hazel'],
  ['{propose} I appreciate you taking the time to meet with me.'],
  ['{propose} The lawyers are to get together on Friday to see if they can agree.'],
  ['{propose} Tuesday at 10 works for me. See you then.'],
])('holds the words against the model in %j', async (body, ...tasks) => {
  expect((await tasksOf(body)).map(({ type, description }) => `${type}: ${description}`)).toEqual(tasks);
});

it('keeps the name of a room that it does not know', async () => {
  const [meeting] = await tasksOf('{propose} Can we meet on Friday? Oak room if it is free.');
  expect(meeting?.contents).toMatchObject({ location: 'Oak room' });
});

it.each([
  ['{question} Can we skip our 1:1 that day?', true],
  ['{request} Please take it off the calendar.', true],
  ['{withdraw} It is no longer needed, drop it from the calendar.', true],
  ["About our meeting. {decline} I'm afraid I have to cancel.", true],
  ["The subscription is too dear. {decline} I'm afraid I have to cancel.", false],
  ["{cancel} Today's ops review won't be going ahead.", true],
  ['{cancel} I have decided to end the subscription.', false],
  ["{request} Please don't cancel the review.", false],
  ['{request} Could you skip the training slides?', false],
])('knows whether %j calls a meeting off', async (body, cancels) => {
  expect((await tasksOf(body)).map(({ contents }) => contents.action).includes('cancel')).toBe(cancels);
});

it('believes a sure move in words that it does not list', async () => {
  const [meeting] = await tasksOf("{move} Can the probation review wait until I'm back?");
  expect(meeting?.contents).toMatchObject({ action: 'move' });
});
