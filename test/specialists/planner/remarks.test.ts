import { expect, test } from 'vitest';
import { blackboard } from '../../../extractors/blackboard.ts';
import { closures } from '../../../extractors/closures/index.ts';
import { sentences } from '../../../extractors/sentences.ts';
import { times } from '../../../extractors/times/index.ts';
import { zones } from '../../../extractors/zones/index.ts';
import { toMail } from '../../../server/intake/envelope.ts';
import { remarksIn } from '../../../specialists/planner/remarks/index.ts';
import { ME, message } from '../../server/harness.ts';

const read = blackboard([zones, sentences, times, closures]);
const at = (day, hour) => new Date(Date.UTC(2027, 5, day, hour)).toISOString();
const ROOMS = [
  ['Oak', 'North'],
  ['Elm', 'North'],
  ['Ash', 'South'],
].map(([name, building]) => ({ name, building, email: name.toLowerCase() }));
const context = { me: { ...ME, timeZone: 'UTC' }, own: false, people: [], rooms: ROOMS };

/** Written on Monday 7 June, of a conference from Monday 14 to Wednesday 16. */
async function mail(text, fields = {}) {
  const sent = message({ text, sentAt: at(7, 9), from: { email: 'uma@client.example', name: 'Uma Lind' }, ...fields });
  return toMail({ message: sent, folder: 'inbox', source: 'test' }, await read(sent, context), sent.sentAt);
}

const STARTS = [14, 15, 16].flatMap((day) => [9, 14].map((hour) => at(day, hour)));
const uma = { key: 'uma@client.example', email: 'uma@client.example', name: 'Uma Lind' };
const talk = (title) => ({
  id: title,
  title,
  start: STARTS[0],
  starts: STARTS,
  people: [uma.key],
  participants: [uma],
  row: {},
});
const scene = { items: [talk('Tides'), talk('Dunes')], features: ['display', 'recording', 'piano'], zone: 'UTC' };

/** Each of the six times in order, with `x` where she cannot come. */
function grid(remarks) {
  const spans = remarks.flatMap(({ spans = [] }) => spans);
  return STARTS.map((time) => (spans.some(({ start, end }) => start <= time && time < end) ? 'x' : '.')).join('');
}

test.each([
  ['I only land at 1pm on Tuesday.', 'xxx...'],
  ["I'm flying back from Oslo and don't get in until Tuesday afternoon.", 'xxx...'],
  ["I won't be back until Wednesday.", 'xxxx..'],
  ["I won't be there before noon on Monday.", 'x.....'],
  ['My train arrives on Monday evening.', 'xx....'],
  ['I have to leave by 1pm on Tuesday.', '...xxx'],
  ['My flight home is on Wednesday at noon.', '.....x'],
  ['I arrive on Monday at noon and leave on Wednesday at 11am.', 'x....x'],
  ['I leave on Monday at noon and am back on Tuesday at 1pm.', '.xx...'],
  ["I can't make Tuesday, but Wednesday is fine.", '..xx..'],
  ["I'm out all of Monday and Tuesday morning.", 'xxx...'],
  ["I'm at a customer site all day on Tuesday.", '..xx..'],
  ["I'm away from Tuesday and back on Wednesday at noon.", '..xxx.'],
  ["I'm taking Tuesday off.", '..xx..'],
  ["I'll be driving down on Tuesday and should be with you by 1pm.", 'xxx...'],
  ["I'm travelling on Monday and Tuesday morning, back in the office at 3pm.", 'xxxx..'],
  ["I'm on holiday until Tuesday, back Wednesday.", 'xxxx..'],
  ['I have to head to the airport at noon on Wednesday.', '.....x'],
  ["I can't do mornings.", 'x.x.x.'],
  ['I am teaching on Tuesday afternoon.', '...x..'],
  ["I'm at the dentist on Tuesday from 9 to 11.", '..x...'],
  ['On Tuesday I am tied up until 1pm.', '..x...'],
  ["I'm not available on Monday after 1pm.", '.x....'],
  ["I'm away from 14 to 15 June.", 'xxxx..'],
  ["I'm on leave on Tuesday.", '..xx..'],
  ['Wednesday is impossible for me.', '....xx'],
  ['I can only speak on Tuesday or Wednesday.', 'xx....'],
  ["I can't make Tuesday after all.", '..xx..'],
  ["I can't wait to see you on Tuesday.", '......'],
  ['I will send the slides out on Tuesday.', '......'],
  ['My daughter is away on Tuesday.', '......'],
  ['Are you away on Tuesday?', '......'],
  ['I am free on Tuesday.', '......'],
  ["I won't be in the office until Wednesday.", 'xxxx..'],
  ["I won't arrive before Tuesday.", 'xx....'],
  ["I can't do Wednesday 9-12.", '....x.'],
  ['I am only free on Wednesday 9-12.', 'xxxx.x'],
  ["I'm busy Wednesday 9-12.", '....x.'],
  ["I'm at a sales conference Monday through Tuesday.", 'xxxx..'],
  ["My train gets in at 8am on Tuesday, so I won't make it to the venue before 3pm.", 'xxxx..'],
  ["I'm out on Tuesday morning. Back by 3pm.", '..xx..'],
  ["I'm away on Monday and Tuesday morning.", 'xxx...'],
  ['I land around 1pm on Tuesday.', 'xxx...'],
  ['I arrive in town on Tuesday at noon.', 'xxx...'],
  ["I'm only around on Tuesday.", 'xx..xx'],
  ['I need to leave at 1pm on Wednesday.', '.....x'],
  ["My nanny is away on Tuesday, so I can't come.", '..xx..'],
  ["I can't come on Tuesday, as my train was cancelled.", '..xx..'],
  ['The printer will be unavailable on Tuesday.', '......'],
  ['Our posters arrive on Wednesday.', '......'],
  ['My co-author is away on Tuesday.', '......'],
  ['Tom is away on Tuesday.', '......'],
  ["I can't send the figures before Wednesday.", '......'],
  ["I'll get back to you on Wednesday.", '......'],
  ["I'll leave the keys at reception on Tuesday.", '......'],
  ["I can't make the dinner on Tuesday.", '......'],
  ['I have no conflicts on Tuesday.', '......'],
  ["If I can't make Tuesday I will let you know.", '......'],
  ["Please ignore my note that I'm away on Tuesday.", '......'],
])('%s', async (text, expected) => {
  expect(grid(remarksIn([await mail(text)], scene))).toBe(expected);
});

test.each([
  ['I need a projector.', [['display', 'Tides', 'Dunes']]],
  ['Could you make sure that Dunes is filmed?', [['recording', 'Dunes']]],
  ['I will need a piano for Tides, but no need for a projector.', [['piano', 'Tides']]],
  ["I don't need a projector.", []],
  ['The projector was lovely last year.', []],
  ['Please send me the recording of the keynote.', []],
  ['Do I need to bring a projector?', []],
  ['Please ignore my request for a projector.', []],
])('%s', async (text, expected) => {
  const needs = remarksIn([await mail(text)], scene);
  expect(needs.map(({ feature, sessions }) => [feature, ...sessions])).toEqual(expected);
});

test('later mail takes back or replaces earlier mail', async () => {
  const first = await mail('I only land at 1pm on Tuesday.', { subject: 'Flights' });
  const then = async (text, fields) =>
    grid(remarksIn([await mail(text, { sentAt: at(7, 12), ...fields }), first], scene));
  expect(await then('Please ignore that, the airline has rebooked me.', { references: [first.messageId] })).toBe(
    '......',
  );
  expect(await then('Change of plan: I now arrive at noon on Monday.')).toBe('x.....');
  expect(await then('Please ignore that.', { references: ['<other@client.example>'] })).toBe('xxx...');
  expect(await then('Please ignore that.', { from: { email: 'wim@vendor.example' } })).toBe('xxx...');
});

test.each([
  ['The appointment has moved, so Tuesday works for me again.', 'xx....'],
  ["I'm no longer away on Monday.", '..xx..'],
  ["Scratch that, I'm out on Wednesday instead.", '....xx'],
  ['My flight was cancelled, and I now land on Monday at noon.', 'x.....'],
  ["Correction: I'm out on Wednesday, not Tuesday.", '....xx'],
  ['My plans have changed and I can do any time.', '......'],
  ['I can have a look on Tuesday.', 'xxxx..'],
  ['The lunch order was cancelled.', 'xxxx..', 'Lunch'],
])('after an absence: %s', async (text, expected, subject = 'Dates') => {
  const first = await mail("I'm away on Monday and Tuesday.", { subject: 'Dates' });
  expect(grid(remarksIn([first, await mail(text, { sentAt: at(7, 12), subject })], scene))).toBe(expected);
});

test.each([
  ["I've got a school thing on Tuesday 15 June from 9 to 12.", '..x...'],
  ['I have a medical appointment on 15 June and will be in from 1pm.', '..x...'],
  ["I'm at a training course until 11am on 15 June.", '..x...'],
  ["I'll be at the Boston office on 15 June.", '..xx..'],
  ['I fly home on the evening of 15 June.', 'xxxx..'],
  ["I'm away from 15 June, and out for the rest of the week.", '..xxxx'],
  ['I have a question about 15 June.', '......'],
])('a colleague writes: %s', async (text, expected) => {
  const items = [{ ...talk('Review'), row: undefined }];
  expect(grid(remarksIn([await mail(text)], { ...scene, items }))).toBe(expected);
});

test('someone else can speak for her by name, and a forged mail cannot', async () => {
  const from = { email: 'wim@vendor.example' };
  expect(grid(remarksIn([await mail('I write for Uma Lind. She cannot come on Monday.', { from })], scene))).toBe(
    'xx....',
  );
  expect(remarksIn([await mail('I cannot come on Monday.', { from })], scene)).toEqual([]);
  expect(remarksIn([{ ...(await mail('I cannot come on Monday.')), forged: true }], scene)).toEqual([]);
});

test.each([
  ['The North building is closed from 14 to 16 June.', [['oak elm', at(14, 0), at(17, 0)]]],
  [
    'A pipe has burst in the north wing. It will be out of use next week. South is unaffected.',
    [['oak elm', at(14, 0), at(21, 0)]],
  ],
  ['Oak, in the North building, is unavailable on 15 June, so please use Ash.', [['oak', at(15, 0), at(16, 0)]]],
  ['We have lost the use of the South building until further notice.', [['ash', at(7, 9), at(67, 9)]]],
  ['The North building car park is closed on 15 June.', []],
  ['Is the North building closed on 15 June?', []],
  ['The North building will not be closed on 15 June.', []],
  ['We closed the deal in North America.', []],
  ['We closed the deal in Oak this morning.', []],
  ['Registration closes on 15 June in the North building.', []],
])('%s', async (text, expected) => {
  const found = (await mail(text)).proposals.flatMap(({ contents }) => contents.closures);
  expect(found.map(({ rooms, span }) => [rooms.join(' '), span.start, span.end])).toEqual(expected);
});
