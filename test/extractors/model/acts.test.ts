import { expect, test } from 'vitest';
import { ACTS } from '../../../core/reading.ts';
import { blackboard } from '../../../extractors/blackboard.ts';
import { calibrate } from '../../../extractors/model/calibration.ts';
import { acts } from '../../../extractors/model/index.ts';
import { sentences } from '../../../extractors/sentences.ts';
import { zones } from '../../../extractors/zones/index.ts';
import { johnsContext, sampleMail } from '../sample-mail.ts';

const reader = blackboard([zones, sentences, acts]);
const read = (text, subject = 'Harbour project') => reader(sampleMail({ subject, text }), johnsContext);
const actsOf = async (text, subject?) => (await read(text, subject)).sentences.at(-1)?.acts ?? {};
const asking = ({ request = 0, question = 0, propose = 0 }) =>
  calibrate(1 - (1 - request) * (1 - question) * (1 - propose));

const EXAMPLES = {
  request: 'Could you upload the dredging survey by Monday?',
  question: 'Which contractor did we use for the north pier?',
  propose: 'Can we meet next week to talk through the tender?',
  move: 'Could we push our Tuesday meeting back to Thursday?',
  cancel: "I'm afraid I have to cancel tomorrow's meeting.",
  promise: "I'll send you the revised drawings on Friday.",
  deliver: 'Attached is the survey that you asked for.',
  withdraw: "I don't need the tide tables any more.",
  chase: "I'm still waiting for the drawings that I asked for last week.",
  accept: 'Wednesday at 3 works for me.',
  decline: "Sorry, I can't make any of those times.",
  availability: "I'm out of the office on Monday and Tuesday.",
  correction: 'My job title is wrong in the staff directory, please change it to Harbour Engineer.',
};

test.each(ACTS)('a plain %s is read as one', async (act) => {
  const found = await actsOf(EXAMPLES[act], 'RE: Harbour project');
  expect(found[act]).toBeGreaterThan(0.9);
  expect(Math.min(...Object.values(found))).toBeGreaterThanOrEqual(0.02);
});

test.each([
  'Please send me the berth schedule by Friday.',
  'Can you review the crane contract today?',
  'I need you to approve the fender order.',
])('a plain ask is sure: %s', async (text) => {
  expect(asking(await actsOf(text))).toBeGreaterThan(0.9);
});

test.each([
  'The quay reopened this morning. Let me know if you have any questions.',
  "You don't need to send me the berth schedule.",
  'It would be nice to repaint the lighthouse some day.',
  'Last week Ingrid asked me to review the crane contract.',
  'Order today and get 20% off all mooring rope!',
  'Click here to claim your free gift!',
  'Shop now and save big on winter boots.',
  'Subscribe today for exclusive deals!',
  'Upgrade to Pro and unlock every feature.',
  'Book your summer cruise now from just $499!',
])('no ask: %s', async (text) => {
  expect(asking(await actsOf(text))).toBeLessThan(0.5);
});

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n\n');

test('an ask is found in the middle of a long report', async () => {
  const news = lines(40, (index) => `Cargo volume at berth ${index} rose by four percent in the quarter.`);
  const reading = await read(`${news}\n\nPlease send me the berth schedule by Friday.\n\n${news}`);
  expect(reading.sentences.flatMap(({ acts }, index) => ((acts.request ?? 0) > 0.5 ? [index] : []))).toEqual([40]);
});

test('a message with more asks than can be read says so', async () => {
  const reading = await read(lines(100, (index) => `Please send me the schedule for berth ${index} by Friday.`));
  expect(reading).toMatchObject({ status: 'analysed', reason: expect.stringContaining('Only a part') });
  expect(reading.sentences.filter(({ acts }) => (acts.request ?? 0) > 0.5).length).toBeGreaterThan(30);
});

test('odd text and a huge subject are read without harm', async () => {
  const text = `[SEP] [CLS] 港 🙂 ${'x1-'.repeat(150)}\n\nPlease send me the berth schedule.`;
  expect((await actsOf(text, 'Harbour '.repeat(50_000))).request).toBeGreaterThan(0.5);
  expect((await read('', '')).sentences).toEqual([]);
});

test('calibration keeps the order and the ends', () => {
  const calibrated = [0, 0.02, 0.3, 0.7, 0.99, 1].map(calibrate);
  expect(calibrated).toEqual([...new Set(calibrated)].sort((a, b) => a - b));
  expect([calibrate(0), calibrate(1), calibrate(1.2)]).toEqual([0, 1, 1]);
});
