import type { Line } from '../lines.ts';
import { phrasePattern } from '../patterns.ts';
import { NAMES } from '../people/masking.ts';
import { isCourtesy, isIdlePromise } from './courtesies.ts';
import { isVerb } from './verbs.ts';
import { isOrder, type Wording } from './wording.ts';

export const ASKING_ACTS = ['correction', 'request', 'question', 'chase'] as const;

/** What is left of the chance of words that nobody would put on a list, and of words that turn to nobody. */
const NO_TASK = 0.25;
const MUSING = 0.7;
/** What is left of a statement that only reports: never enough for a task. */
const REPORTING = 0.35;
/** The least chance of an action item with its owner's name on it, however terse. */
const OWNED_ITEM = 0.85;
/** Plain words count for this much once the model gives them any `HEARING`: a missed "could you" costs trust. */
const PLAIN = 0.6;
const HEARING = 0.1;

/** On held-out mail, an order or a question that the model doubts is this many times likelier than it says. */
const WORDED = 2.5;

const OWNER = new RegExp(`^(?:[\\w -]{2,20}: )?${NAMES}(?: ?[:|–—-]| to | will |'ll )| \\| ${NAMES}(?: \\||$)`);
const PLAINLY_ASKS = phrasePattern([
  '(?:can|could|would) you',
  'please',
  'go ahead and',
  "(?:I|we)(?:'d| would| need) (?:\\w+ ){0,3}your?",
  'if \\w+(?: \\w+){0,3} could',
]);
/** Often an offer, however it is worded, so the model's doubt stands. */
const OFFERS_HELP = /\bif you (?:need|want|require|would like)\b/i;
const PLAINLY_PROMISES = phrasePattern(["I(?:'ll| will)", 'let me']);
const ADDRESSES_READER = phrasePattern(['your?', 'please', 'pls', 'kindly', 'me', 'we', 'us', 'I']);
const TURNS_TO_READER = phrasePattern([
  'yours?',
  '(?:if|from|for|ask|need|like|want|that|whether) you',
  'you (?:must|should|need|have to|could|might)',
  'please',
  'pls',
  'to me',
  'someone',
  'any\\w*',
]);

/** A statement with none of these only reports. */
// biome-ignore format: word lists
const WANTS = phrasePattern(['you', 'need\\w*', 'must', 'should', 'ha(?:ve|s) to', 'would', "\\w+['’]d", 'want\\w*', 'request\\w*', 'requir\\w+', 'ask\\w*', 'suggest', 'recommend', 'propose', 'let\\S*', 'appreciat\\w+', 'hop(?:e|ing)', 'wonder\\w*', 'curious', 'interested', 'still', 'yet', 'a?wait\\w*', '(?:over)?due', 'deadline', 'outstanding', 'missing', 'remind\\w*', 'chas\\w+', 'bump\\w*', 'nudge', '(?:follow|check|circl)\\w* (?:up|in|back)', 'asap', 'urgent\\w*', 'by']);

/** An essay or a circular is full of questions and imperatives that ask nothing of its reader. */
export const inLongText = (line: Line): number =>
  ADDRESSES_READER.test(line.text) || line.people.length > 0 || line.times.some(({ deadline }) => deadline)
    ? 1
    : NO_TASK;

export const meetingChance = ({ acts }: Line): number => Math.max(acts.propose ?? 0, acts.move ?? 0, acts.cancel ?? 0);

/** The model's chance that a sentence asks in any way. */
export const askChance = ({ acts }: Line): number =>
  1 - ASKING_ACTS.reduce((none, act) => none * (1 - (acts[act] ?? 0)), 1);

/** "Ann to book the hall", "Ann will book the hall": Ann's task, though the model may hear a promise. */
export const namesItsOwner = ({ blanked, people }: Line): boolean => OWNER.test(blanked) && Boolean(people[0]?.email);

const opensWithKnownVerb = (wording: Wording): boolean =>
  isOrder(wording) && isVerb(/^[\w-]*/.exec(wording.words)?.[0] ?? '');

/** The chance that a clause asks: the model's, or `atLeast`, within the bounds of what users expect. */
export function chanceOfAsk(line: Line, clause: string, wording: Wording, atLeast: number): number {
  const heard = Math.max(askChance(line), atLeast);
  if (isCourtesy(clause, wording)) return heard * NO_TASK;
  if (wording.form === 'order' && namesItsOwner(line)) {
    return Math.max(heard, line.listItem || line.text.includes(' | ') ? OWNED_ITEM : (line.acts.promise ?? 0));
  }
  if (wording.form === 'remark') {
    if (TURNS_TO_READER.test(clause) || line.listItem || (line.acts.correction ?? 0) >= heard / 2) return heard;
    return heard * (!WANTS.test(clause) ? REPORTING : (line.acts.request ?? 0) < heard / 2 ? 1 : MUSING);
  }
  if (OFFERS_HELP.test(line.text)) return heard;
  const isPlain =
    heard >= HEARING && heard > meetingChance(line) && PLAINLY_ASKS.test(clause) && opensWithKnownVerb(wording);
  return Math.max(heard, isPlain ? PLAIN : Math.min(heard * WORDED, PLAIN));
}

export function chanceOfPromise(line: Line, clause: string, wording: Wording): number {
  const heard = line.acts.promise ?? 0;
  if (
    isIdlePromise(wording) ||
    (wording.form === 'remark' && line.times.every(({ deadline }) => !deadline) && !PLAINLY_PROMISES.test(clause))
  )
    return heard * NO_TASK;
  const isPlain = heard >= HEARING && PLAINLY_PROMISES.test(clause) && opensWithKnownVerb(wording);
  return isPlain ? Math.max(heard, PLAIN) : heard;
}
