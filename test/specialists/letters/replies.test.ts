import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { accepts, letterSchema } from '../../../core/interactive-letter.ts';
import { splitBody } from '../../../extractors/zones/index.ts';
import { readReply } from '../../../specialists/letters/replies/index.ts';
import { passagesIn } from '../../../specialists/letters/replies/passages.ts';
import { firstLetter } from '../../../specialists/letters/wording.ts';
import { DINNER, QUESTIONS } from './dinner.ts';

const [FISH, BEEF, RISOTTO] = QUESTIONS[0].options;
const [_, UNCLEAR] = [undefined, 'unclear'];
const june = (day) => `2027-06-${day}`;

const me = { email: 'ada@firm.example', name: 'Ada Quill', timeZone: 'Europe/London' };
const letterOf = (questions) => firstLetter(letterSchema.parse({ ...DINNER, questions }), null, { me, settings: {} });
const LETTER = letterOf(QUESTIONS);
const header = (from) =>
  `________________________________\nFrom: ${from}\nSent: Wednesday, June 2, 2027 9:00 AM\nTo: Bo Tran <bo@firm.example>\nSubject: Summer dinner\n\n`;
const above = (text, quoted = LETTER) => `${text}\n\n${header('Ada Quill <ada@firm.example>')}${quoted}`;
const ticked = (text) => text.replace(/^/gm, '> ');
const WROTE = 'On Wed, 2 Jun 2027 at 09:00, Ada Quill <ada@firm.example> wrote:\n';
/** Types an answer below each question's hint. */
const under = (text, answers) => text.replace(/^(?:> )?\(.*\)$/gm, (hint) => `${hint}\n${answers.shift() ?? ''}`);

/** Written on Wednesday 2 June 2027. */
function read(text, { questions = QUESTIONS, open = [...questions.keys()], isDirect = true, html = null } = {}) {
  const parts = splitBody({
    text,
    html,
    subject: 'RE: Summer dinner',
    from: { name: 'Bo Tran', email: 'bo@firm.example' },
  });
  const passages = passagesIn(parts, { questions, sent: [letterOf(questions)], isDirect });
  const said = readReply(passages, { questions, open, today: Temporal.PlainDate.from('2027-06-02') });
  return questions.map((__, index) => said.get(index) && (said.get(index).answer ?? UNCLEAR));
}

// biome-ignore format: a reply on each line
test.each([
  ['1. Beef\n2. 2\n3. 14 June\n4. No nuts please', [BEEF, 2, june(14), 'No nuts please']],
  ['Hi Ada,\n\n1) fish\n2) three\n3) June 15th\n4) none\n\nThanks,\nBo', [FISH, 3, june(15), 'none']],
  ['1c 2) 1 3) 21/6', [RISOTTO, 1, june(21), _]],
  ['1. Fish, 2. 4, 3. the 16th, 4. coeliac', [FISH, 4, june(16), 'coeliac']],
  ['Q1: risotto\nQ2: 2 (me + 1 guest)\nQ3: Mon 14th', [RISOTTO, 2, june(14), _]],
  ['1 - b\n2 - just the 1\n3 - 2027-06-18\n4 - n/a\n\nSent from my iPhone', [BEEF, 1, june(18), 'n/a']],
  ['1 beef\n2 2\n3 Tuesday the 15th', [BEEF, 2, june(15), _]],
  ['#3 June 17\n#1 the second one', [BEEF, _, june(17), _]],
  ['Beef\n2\n14 June\nLactose intolerant', [BEEF, 2, june(14), 'Lactose intolerant']],
  ['Risotto please. Any day but the 14th.', [RISOTTO, _, _, _]],
  ['1. Anything but fish\n2. 2\n3. Any day apart from 14 June', [UNCLEAR, 2, UNCLEAR, _]],
  ['Main: risotto\nSeats: 4\nDate: 18th June', [RISOTTO, 4, june(18), _]],
  ['fish, 2, 14 june', [FISH, 2, june(14), _]],
  ["I'll have the beef. There will be three of us and we arrive on 14 June.", [BEEF, 3, june(14), _]],
  ["Sounds fun! Risotto for me, 2 seats please. I'm allergic to shellfish.", [RISOTTO, 2, _, "I'm allergic to shellfish."]],
  ["Not the beef, I'd rather have fish. Arriving June 20.", [FISH, _, june(20), _]],
  ["I can't get there on 14 June, so I will arrive on 15 June.", [_, _, june(15), _]],
  ["Put me down for the mushrooms. I'll let you know about the date tomorrow.", [RISOTTO, _, _, _]],
  ['Fish or beef, either is fine. 2 seats.', [UNCLEAR, 2, _, _]],
  ['1. Beef\n2. lots\n3. 1 May', [BEEF, UNCLEAR, UNCLEAR, _]],
  ['1. lamb\n2. 12\n3. 14 or 15 June', [UNCLEAR, UNCLEAR, UNCLEAR, _]],
  ['2. 2-3\n3. 14-16 June', [_, UNCLEAR, UNCLEAR, _]],
  ['2. 2.5\n3. TBC', [_, UNCLEAR, UNCLEAR, _]],
  ['3. 07/06', [_, _, UNCLEAR, _]],
  ['3. 08/06', [_, _, '2027-06-08', _]],
  ["Thanks Ada, I'll get back to you in 2 days.", [_, _, _, _]],
  ['Is the fish local? And can I bring 2 kids?', [_, _, _, _]],
  ["I'm away until 9 June. Call me on 020 7946 0018 if it is urgent.", [_, _, _, _]],
  ['Beef please\n\n-- \nBo Tran\nFloor 3, 4 Fish Street\nTel 020 7946 0018', [BEEF, _, _, _]],
  ['Thanks!', [_, _, _, _]],
  ['1. Beef\n2. none\n4. No dairy,\nand no eggs either\n\nBest regards,\nBo', [BEEF, 0, _, 'No dairy,\nand no eggs either']],
  ['Which main course would you like? Beef\nHow many seats do you need? 5\nWhich day will you arrive? 1 July', [BEEF, 5, '2027-07-01', _]],
  ['Main course: fish\nSeats: 2\nArrival: 14 June', [FISH, 2, june(14), _]],
["Hi Ada\n\nCount me in. Beef for me and my wife, so two seats. We'll be there on the 14th.\n\nBo",[BEEF,2,june(14),_]],
["risotto pls, just me, getting in on friday 11th",[RISOTTO,1,june(11),_]],
["Ada - fish. 3 seats. June 9. No allergies.",[FISH,3,june('09'),'No allergies.']],
["1. A\n2. 1\n3. 12th June\n4. -",[FISH,1,june(12),_]],
["1.Beef\n2.4\n3.June 30\n4.none",[BEEF,4,june(30),'none']],
["1: grilled fish please\n\n2: we are 5\n\n3: probably 22 June\n\n4: my son can't eat gluten\n\nCheers\nBo",[FISH,5,june(22),"my son can't eat gluten"]],
["- Beef\n- 2\n- 18 June\n- None",[BEEF,2,june(18),'None']],
["Thanks for organising! I'd love the risotto. I need 2 seats. Not sure about the date yet.",[RISOTTO,2,_,_]],
["Sorry, I can't come.",[_,_,_,_]],
["We'll take 4 seats, arriving next Monday. Beef all round.",[BEEF,4,june('07'),_]],
["I'm vegetarian so the risotto please. One seat.",[RISOTTO,1,_,_]],
["BEEF. 6. JULY 2.",[BEEF,6,'2027-07-02',_]],
["Good morning Ada,\n\nPlease find my answers:\n\n1. Mushroom risotto\n2. Two (2)\n3. Thursday, 17 June 2027\n4. Not applicable\n\nKind regards,\n\nBo Tran\nSenior Analyst | Firm Ltd\n+44 20 7946 0018",[RISOTTO,2,june(17),'Not applicable']],
["My flight lands on 15 June at 6. Table for 3 please.",[_,3,june(15),_]],
["1. beef (medium rare if poss)\n2. 2 adults + 2 kids\n3. 19 June",[BEEF,UNCLEAR,june(19),_]],
["I have a meeting on 10 June so I need to think about it.",[_,_,_,_]],
["Forwarding to my assistant, she will answer by 8 June.",[_,_,_,_]],
["1. don't mind\n2. 1\n3. whenever suits",[UNCLEAR,1,UNCLEAR,_]],
["I don't eat beef or fish so risotto it is",[RISOTTO,_,_,_]],
["1. Fish\n2. Me and Sam\n3. 14.06.2027",[FISH,UNCLEAR,june(14),_]],
["Hello Ada, I would like the grilled fish and I will need two seats.\nI will arrive on the 21st of June and I have no\ndietary needs.",[FISH,2,june(21),'I have no dietary needs.']],
["(1) beef (2) 3 (3) July 5th (4) nut allergy",[BEEF,3,'2027-07-05','nut allergy']],
["2 seats for now, maybe 3",[_,UNCLEAR,_,_]],
["Same as Uma",[_,_,_,_]],
["1. Beef\n2. 0 - can't make it, sorry",[BEEF,0,_,_]],
["Question 1 - fish\nQuestion 2 - 2\nQuestion 3 - Sat 12 June",[FISH,2,june(12),_]],
["No fish for me, beef please. Arrive 13th. Seats: 1",[BEEF,1,june(13),_]],
])('reads a reply above the quoted letter: %j', (text, answers) => {
  expect(read(above(text))).toEqual(answers);
});

test.each([
  ['Actually, make that 4.', [_, 4, _, _]],
  ['Sorry, risotto instead of the beef.', [RISOTTO, _, _, _]],
  ['Could you change my seats from 2 to 3?', [_, 3, _, _]],
  ['I said 14 June but it will be 16 June now.', [_, _, june(16), _]],
  ['For question 2, five.', [_, 5, _, _]],
  ['Looking forward to it, see you on 20 June!', [_, _, _, _]],
  ['That sounds lovely.', [_, _, _, _]],
])('tells a change of mind from small talk: %j', (text, answers) => {
  expect(read(above(text), { open: [3] })).toEqual(answers);
});

test('reads answers that stand under the quoted questions', () => {
  const [typed, answers] = [() => ['Beef', '2', '14 June', 'No nuts'], [BEEF, 2, june(14), 'No nuts']];
  expect(read(WROTE + under(ticked(LETTER), typed()))).toEqual(answers);
  expect(read(above('See below.', under(LETTER, typed())))).toEqual(answers);
  expect(
    read(
      above(
        'Answers inline',
        under(
          LETTER,
          typed().map((one) => `[Bo] ${one}`),
        ),
      ),
    ),
  ).toEqual(answers);
  expect(read(above('In red', LETTER.replace('need?', 'need? 3')))).toEqual([_, 3, _, _]);
  const wrapped = LETTER.replace(/(.{30,40}) /g, '$1\n');
  expect(read(`${WROTE}${ticked(wrapped)}\n\nFish, please.`)).toEqual([FISH, _, _, _]);
  const html = `<div>Below</div><blockquote type="cite">2. How many seats do you need?</blockquote><div>four</div>`;
  expect(read(null, { html })).toEqual([_, 4, _, _]);
});

test("someone else's quoted answers are not the author's", () => {
  const inline = under(LETTER, ['Beef', '2', '14 June', 'No nuts']);
  const uma = header('Uma Lind <uma@client.example>');
  expect(read(`Fish for me\n\n${uma}${above('1. Beef\n2. 2', inline)}`)).toEqual([FISH, _, _, _]);
  expect(read(`Fish for me\n\n${uma}${inline}`, { isDirect: false })).toEqual([FISH, _, _, _]);
});

const BUDGET = [
  { kind: 'choice', text: 'Will you need a consultant?', options: ['Yes', 'No'] },
  { kind: 'number', text: 'How many trips do you expect?' },
  { kind: 'number', text: 'What budget do you need for computing?' },
];

test.each([
  ['Yes. About six trips, and a budget of $48,000.', ['Yes', 6, 48000]],
  ['1. nope\n2. a dozen\n3. 12.5k', ['No', 12, 12500]],
  ['No consultant this year. For computing we need 1.234,50', ['No', _, 1234.5]],
  ['No problem, will do.', [_, _, _]],
  ['7', [_, _, _]],
])('tells questions of one kind apart, and does not guess: %j', (text, answers) => {
  expect(read(text, { questions: BUDGET })).toEqual(answers);
});

test('any text gives only answers that the questions allow', () => {
  const words = fc.constantFrom(
    '1.',
    '2)',
    'Q3',
    '\n',
    '> ',
    'fish',
    'not',
    '31/02',
    '99',
    'June',
    '0th',
    '-',
    '1e9',
    '30th',
    QUESTIONS[1].text,
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(words, fc.string({ unit: 'grapheme' }))), (some) =>
      read(some.join(' ')).every((answer, at) => answer === _ || answer === UNCLEAR || accepts(QUESTIONS[at], answer)),
    ),
    { seed: 8, numRuns: 150 },
  );
});
