import type { Temporal } from 'temporal-polyfill';
import { type Answer, accepts, LETTER_LIMITS, type LetterQuestion } from '../../../core/interactive-letter.ts';
import { folded } from '../../../core/names.ts';
import type { Passage } from './passages.ts';
import { type Mention, mentionsIn, optionByPlace, overlap } from './values.ts';

/** What a reply says to one question. Without `answer`, its `words` could not be taken. */
export interface Said {
  words: string;
  answer?: Answer;
  /** The words hold nothing of the kind that was asked for, so an earlier answer stands. */
  beside?: boolean;
}

export interface Situation {
  questions: LetterQuestion[];
  /** The indexes of the questions that this person has not answered. */
  open: number[];
  /** The day on which they wrote. */
  today: Temporal.PlainDate;
}

const MOST_CLAUSES = 60;
const HARD_WRAP = /(?<=.{40})\n(?=\p{Ll})/gu;
/** The "but" of "any day but Friday" starts no clause. */
const EXCEPTING = /(?<=\b(?:anything|everything|(?:any|every) ?\p{L}{1,12}|all) )but\b/giu;
const CLAUSE_END = /(?<=[.?!;,])\s+(?!\d{4}\b)|\n| [-–—] | (?=(?:but|and|so|as|because)\b)/;
const PUTS_OFF =
  /\b(?:get back to you|come back to you|let you know|(?:will|ll|to|me) (?:check|confirm|reply|answer|find out|ask|look)|not sure|no idea|(?:don['’]t|do not) know|tb[cd]|to follow)\b/i;
const OTHER_BUSINESS =
  /\b(?:away|busy|have an? \w+ on|out of (?:the )?office|on (?:leave|holiday|vacation)|travell?ing)\b/i;
const DENIED_BEFORE =
  /(?:\b(?:not|never|neither|cannot|except|instead of|rather than|other than|apart from|said|wrote|forget|scratch|ignore)\b|n['’]t\b)(?: \S+){0,3} $|\bno $/i;
const DENIED_AFTER = /^ (?:\w+n['’]t|(?:is|does|will|would) not|is (?:out|no good|impossible)|no longer)\b/i;
const CHANGES =
  /\b(?:actually|instead|rather|after all|now|sorry|oops|correction|update|make (?:it|that)|I (?:meant?|said)|(?:chang|switch|mov)\w+)\b/i;
const UNCHANGED = /^(?:same\b.{0,25}|as before|unchanged|no change|see above)\W*$/i;
const HEADS =
  /^(?:\W*$|\W*(?:of us|people|persons|please|in (?:all|total)|total|then|now|instead|for me|after all|not)\b)/i;
const LABELLED = /\b(?:at|room|ext|extension|floor|page|on|by|until|call|phone|mobile|tel)\W*$|[+#]$|\d[ -]$/i;

// biome-ignore format: word list
const COMMON = new Set('the and any are can did for has how its our who why you about anyth could does else from have know like many much need needs other pleas shoul that there they this want what when where which will with would your'.split(' '));

const stemsOf = (text: string): string[] =>
  (folded(text).match(/\p{L}{3,}/gu) ?? [])
    .map((word) => word.replace(/(?<=...)(?:ing|s)$/, '').slice(0, 5))
    .filter((stem) => !COMMON.has(stem));

const kinship = (text: string, question: LetterQuestion): number =>
  stemsOf(question.text).filter((stem) => stemsOf(text).includes(stem)).length;

/** The mentions that the author stands by: not "fish" in "not the fish", nor 3 in "change it from 3 to 4". */
function meantIn(clause: string, question: LetterQuestion, today: Temporal.PlainDate): Mention[] {
  const text = clause.replace(/(?<=\b(?:chang|switch|mov)\w+ .{0,40})\bfrom .{1,30}?(?= to )/i, (old) =>
    ' '.repeat(old.length),
  );
  const meant: Mention[] = [];
  let [previous, isDenied] = [0, false];
  for (const one of mentionsIn(text, question, today).sort((a, b) => a.from - b.from)) {
    const between = text.slice(previous, one.from);
    isDenied = DENIED_BEFORE.test(between) || (isDenied && /^ n?or (?:the )?$/.test(between));
    if (!isDenied && !DENIED_AFTER.test(text.slice(one.to))) meant.push(one);
    previous = one.to;
  }
  return meant;
}

function verdict(words: string, mentions: Mention[], question: LetterQuestion): Said {
  const [answer, ...others] = new Set(mentions.flatMap(({ values }) => values));
  const isSum = question.kind === 'number' && mentions.length > 1 && /[+&]|\b(?:and|plus)\b/.test(words);
  const isClear = answer !== undefined && others.length === 0 && !isSum && accepts(question, answer);
  return isClear ? { words, answer } : { words, beside: mentions.length === 0 };
}

/** Reads words that are known to answer this question. The first clause with a value counts, and the rest explains. */
function answerTo(question: LetterQuestion, words: string, today: Temporal.PlainDate): Said {
  if (UNCHANGED.test(words)) return { words, beside: true };
  if (question.kind === 'text') {
    const isPutOff = PUTS_OFF.test(words) && words.length < 40;
    return isPutOff ? { words, beside: true } : { words, answer: words.slice(0, LETTER_LIMITS.answer).trim() };
  }
  if (question.kind === 'choice') {
    const named = question.options.find((option) => folded(option) === folded(words.replace(/[.!]$/, '')));
    const answer = named ?? optionByPlace(words, question);
    if (answer) return { words, answer };
  }
  const clauses = words
    .slice(0, LETTER_LIMITS.answer)
    .replace(EXCEPTING, 'except')
    .split(/(?<=[.?!;])\s+(?!\d)|\n| [-–—] (?!\d)| (?=\(|but\b)|, (?=so\b|not\b)/, MOST_CLAUSES);
  const meant = clauses.map((clause) => (PUTS_OFF.test(clause) ? [] : meantIn(clause, question, today)));
  const corrected = meant.findLast(
    (some, at) => some.length > 0 && /\b(?:actually|make (?:it|that))\b/i.test(clauses[at] ?? ''),
  );
  return verdict(words, corrected ?? meant.find((some) => some.length > 0) ?? [], question);
}

/** In prose, a number must count what was asked about or stand alone, and a "no" must not be that of "no nuts". */
function fits({ from, to, values: [value] }: Mention, clause: string, question: LetterQuestion): boolean {
  const [before, after] = [clause.slice(0, from), clause.slice(to)];
  const isAbout = kinship(after.trim().split(' ').slice(0, 2).join(' '), question) > 0;
  if (question.kind === 'number') return isAbout || (HEADS.test(after) && !LABELLED.test(before));
  if (question.kind === 'date') return !OTHER_BUSINESS.test(clause) || kinship(clause, question) > 0;
  return (
    !/^no$/i.test(clause.slice(from, to)) ||
    !/^no$/i.test(`${value}`) ||
    isAbout ||
    !/^ (?!thank|sorry|I\b)\p{L}/u.test(after)
  );
}

/** Words that could answer several questions go to the one that they are most about, or else to the only open one. */
function claimant(rivals: number[], clause: string, { questions, open }: Situation): number | undefined {
  const scores = questions.map((question, index) =>
    rivals.includes(index) ? 2 * kinship(clause, question) + Number(open.includes(index)) : -1,
  );
  const best = Math.max(...scores);
  return scores.indexOf(best) === scores.lastIndexOf(best) ? scores.indexOf(best) : undefined;
}

/** Prose that is the `whole` reply can answer a text question without naming it. */
function inProse(text: string, situation: Situation, whole: boolean): Map<number, Said> {
  const { questions, open, today } = situation;
  const sentences = text
    .replace(HARD_WRAP, ' ')
    .split(/(?<=[.?!])\s+/)
    .filter((one) => !one.endsWith('?') || /\b(?:chang|switch)/i.test(one));
  const clauses = sentences.flatMap((one) => one.replace(EXCEPTING, 'except').split(CLAUSE_END)).slice(0, MOST_CLAUSES);
  const found = new Map<number, { words: string[]; mentions: Mention[] }>();
  const rest: string[] = [];
  // "See you on 20 June" must not overwrite an answer.
  const mayChange = (index: number, clause: string): boolean =>
    CHANGES.test(text) ||
    text.split(/\s+/).length <= 3 ||
    questions.some((question, at) => at === index && kinship(clause, question) > 0);
  for (const clause of clauses.map((one) => one.slice(0, 300)).filter((one) => !PUTS_OFF.test(one))) {
    const all = questions.map((one) => meantIn(clause, one, today).filter((each) => fits(each, clause, one)));
    if (all.every((some) => some.length === 0)) rest.push(clause);
    for (const [index, some] of all.entries()) {
      const mentions = some.filter((one) => {
        const rivals = all.flatMap((others, at) => (others.some((other) => overlap(one, other)) ? at : []));
        return claimant(rivals, clause, situation) === index;
      });
      if (mentions.length === 0 || !(open.includes(index) || mayChange(index, clause))) continue;
      const earlier = /\b(?:actually|make (?:it|that)|I mean)\b/i.test(clause) ? undefined : found.get(index);
      found.set(index, {
        words: [...(earlier?.words ?? []), clause],
        mentions: [...(earlier?.mentions ?? []), ...mentions],
      });
    }
  }
  const said = new Map<number, Said>();
  for (const [index, question] of questions.entries()) {
    const { words = [], mentions = [] } = found.get(index) ?? {};
    if (mentions.length > 0) said.set(index, verdict(words.join(' '), mentions, question));
    if (question.kind !== 'text') continue;
    const about = rest.filter(
      (one) => kinship(one, question) > 0 && claimant([...questions.keys()], one, situation) === index,
    );
    const isExpected = whole && (!question.optional || questions.length === 1);
    const isAllThatIsLeft =
      isExpected && open.length === 1 && open[0] === index && found.size === 0 && !PUTS_OFF.test(text);
    const answer = isAllThatIsLeft ? sentences.join(' ') : about.join(' ').replace(/^(?:and|but) |[,;]$/g, '');
    if (answer) said.set(index, answerTo(question, answer, today));
  }
  return said;
}

/** Answers without numbers, one to a line or between commas, in the order of the open questions. */
function inOrder(text: string, { questions, open, today }: Situation): Map<number, Said> | undefined {
  const items = text.split(text.includes('\n') ? /\n+/ : /[,;] | \/ /);
  const asked = [...questions.entries()].filter(([index]) => open.includes(index));
  const isBrief = asked.every(([, { kind }], at) => kind === 'text' || (items[at] ?? '').split(' ').length <= 3);
  if (items.length !== asked.length || !isBrief || asked.every(([, { kind }]) => kind === 'text')) return undefined;
  const said = new Map(asked.map(([index, question], at) => [index, answerTo(question, items[at] ?? '', today)]));
  return [...said.values()].every(({ answer }) => answer !== undefined) ? said : undefined;
}

/** What a reply says, by the index of the question. Words under a question or its number count before the others. */
export function readReply(passages: Passage[], situation: Situation): Map<number, Said> {
  const placed = new Map<number, Said>();
  for (const [index, question] of situation.questions.entries()) {
    const passage = passages.find((one) => one.question === index);
    if (passage) placed.set(index, answerTo(question, passage.text, situation.today));
  }
  const prose = passages.flatMap(({ question, text }) => (question === undefined ? text : [])).join('\n');
  if (!prose) return placed;
  if (placed.size === 0) return inOrder(prose, situation) ?? inProse(prose, situation, true);
  return new Map([...inProse(prose, situation, false), ...placed]);
}
