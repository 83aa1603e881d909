import type { Line } from '../lines.ts';
import { capitalised } from '../people/names.ts';
import type { Ask } from './ask.ts';
import { lastThingIn, referentIn, withReferent } from './referents.ts';
import { matterOf, overlap } from './substance.ts';
import { bareOrder, shortened, tidied, withoutDeadline, withoutEnding } from './trimming.ts';
import { baseForm, isGrammarWord, isVerb } from './verbs.ts';
import { type Party, retold } from './voice.ts';
import { isOrder } from './wording.ts';

/** What a description needs besides the ask. */
export interface Scene {
  lines: Line[];
  /** The subject line, if it says anything. */
  topic: string | undefined;
  /** What a forwarded mail asks about. */
  forwarded: string | undefined;
  /** The other party, as the user would call them. */
  other: string;
  outside: boolean;
  /** The user wrote the mail. */
  own: boolean;
  /** The user is to act, rather than to wait. */
  mine: boolean;
  /** The mail holds no other likely task, so its subject line is about this one. */
  alone: boolean;
}

const UNKNOWN = / (?:my|your) message$/;
const LOOK_BACK = 3;
const LONGEST_TOPIC = 60;
const VAGUE = /\b(?:it|this|that|these|those|them|they|he|she|him|her|one)\b/i;

const LEANS_BACK = /^(?:\S+ ){1,3}(?:it|that|this|them|him|her|there|the same|instead|accordingly)\b/i;

const POINTS_AT_MAIL =
  /\b(?:it|him|her(?! \w)|this(?! week| month| year| morning| afternoon)|these|attached|following|below|above|attend|accordingly|diary)\b|^let \S+ know (?:for|after|so|by|when \w+$)/i;

const HAVE_IT_DONE = /^(?:have|get) (it|them|the(?: \w+){1,3}) (\w+ed|sent|paid)$/i;

const TALKING =
  /^(?:(?:call|ring|phone|e-?mail|contact|tell|nudge|remind|write to|talk to) \S+|let \S+ know|.*(?: a (?:call|ring|shout)| an update| questions))$/i;

/** Turns of phrase that read badly once the thing is named, or that say little. */
const SMOOTHER: [RegExp, string][] = [
  [/^(?:take|have) a (?:\w+ )?look(?: at| over| through)?(?= |$)/i, 'look at'],
  [/^look at$/i, 'look at it'],
  [/^(?:get|have) (?!back|in touch)(.+?) (?:over |back |out |up )?(?:to|for) (me|us|you)$/i, 'send $2 $1'],
  [/^(?:(?:get|come) back to|revert(?: to)?) ?(me|us|you)? with /i, 'send $1 '],
  [/^plan on attending\b/i, 'attend'],
  [/^get (me|us|you) (?=access|permission)/i, 'give $1 '],
  [/^let (me|us|you) have /i, 'send $1 '],
  [/^get (me|us|you) (?=the|an?|your|my|some)/i, 'send $1 '],
  [/^(?:shoot|drop|fire|ping) (me|us|you) /i, 'send $1 '],
  [/^send (?:me|us) payment (?:of|for|on) /i, 'pay '],
  [/^send (?:over|across|along|through) /i, 'send '],
  [/^send (me|us|you) (it|them|this|that)\b/i, 'send $1 $2'],
  [/^take (this|that|it)(?: one| on)?$/i, 'take on $1'],
  [/^do(?: so| that| this| these| it| the needful)?$/i, 'see to it'],
  [/^advise(?: me| us)?$/i, 'advise me on it'],
  [/^(let (?:me|us|you) know|get back to (?:me|us|you))(?: what (?:you|I) think| your thoughts)?$/i, '$1 about it'],
  [/^(?:reply|respond)$/i, 'reply to me about it'],
];

const quoted = (text: string, longest?: number): string => `“${shortened(withoutEnding(text), longest)}”`;

const aboutTopic = ({ topic }: Scene): string => (topic ? ` about ${quoted(topic, LONGEST_TOPIC)}` : '');

function referent({ act, line, lead }: Ask, { lines, topic, forwarded }: Scene): string {
  const before = lines.slice(Math.max(0, line.index - LOOK_BACK), line.index).map(({ text }) => text);
  const found = referentIn([lead, ...before.toReversed()], topic);
  return (
    found ??
    (topic
      ? quoted(topic, LONGEST_TOPIC)
      : (forwarded ?? lastThingIn([...before, lead].join(' ')) ?? `${act === 'promise' ? 'your' : 'my'} message`))
  );
}

/** The subject line, added to an order that points at something in the mail or names next to nothing. */
function reminder(order: string, scene: Scene): string {
  const { topic, alone } = scene;
  const matter = matterOf(order.replace(/\b(?:call|ring|shout|an update|\d+ questions|\d[\d-]*)\b/g, ''));
  if (!topic || (matter.size > 1 && overlap(matter, matterOf(topic)) > 0.5)) return '';
  if (matter.size === 0 && TALKING.test(order)) return aboutTopic(scene);
  const thin =
    matter.size === 0 ||
    POINTS_AT_MAIL.test(order) ||
    (alone && matter.size === 1 && overlap(matter, matterOf(topic)) === 0);
  return thin && !order.toLowerCase().includes(topic.toLowerCase()) ? ` (${shortened(topic, LONGEST_TOPIC)})` : '';
}

/** The thing to do, from its verb on, as the user would say it. */
function deed(ask: Ask, scene: Scene): string {
  const { words, condition } = ask.wording;
  const undated = ask.deadline
    ? withoutDeadline(
        words,
        ask.evidence.flatMap(({ times }) => times),
      )
    : words;
  const active = (bareOrder(undated) || words).replace(HAVE_IT_DONE, (all, thing: string, done: string) =>
    baseForm(done) ? `${baseForm(done)} ${thing}` : all,
  );
  const smooth = SMOOTHER.reduce((text, [phrase, better]) => text.replace(phrase, better), active).replace('  ', ' ');
  const filled = withReferent(smooth, () => referent(ask, scene));
  // A condition says what the answer is about, and a stand-in says nothing.
  const needless = smooth.endsWith(' about it') && (condition || UNKNOWN.test(filled));
  const whole = needless ? smooth.slice(0, -' about it'.length) : filled;
  const other: Party = scene.mine ? { name: scene.other } : 'they';
  const [author, reader]: [Party, Party] = scene.own ? ['you', other] : [other, 'you'];
  const terms = condition ? ` ${shortened(condition, LONGEST_TOPIC)}` : '';
  const told = retold(shortened(whole) + terms, author, reader, scene.outside);
  return (
    told.charAt(0).toLowerCase() +
    told.slice(1) +
    (whole === smooth || needless || /\bthe following\b/i.test(whole) ? reminder(whole, scene) : '')
  );
}

function question({ wording: { words } }: Ask, scene: Scene): string {
  const asked = shortened(words.replace(/\?.*/s, '').replace(/[\s.!,;:]+$/, ''));
  const matter = matterOf(asked);
  const vague = matter.size < (VAGUE.test(asked) ? 5 : 3) && overlap(matter, matterOf(scene.topic ?? '')) === 0;
  const lowered = asked.replace(/^(?!I\b)[\w']+/, (word) =>
    isGrammarWord(word) || isVerb(word) ? word.toLowerCase() : word,
  );
  return `${vague ? aboutTopic(scene) : ''}: ${lowered}?`;
}

/** A short imperative that makes sense without the mail. */
export function describe(spoken: Ask, scene: Scene): string {
  const ask = { ...spoken, wording: { ...spoken.wording, words: tidied(spoken.wording.words) } };
  const { form, words } = ask.wording;
  const { other, mine, own } = scene;
  // "Could you change that?" leans on the words that say what is wrong.
  if (ask.act === 'correction' && mine && (form === 'remark' || LEANS_BACK.test(words) || matterOf(words).size === 0)) {
    return `Correct a record for ${other}: ${quoted(ask.evidence.map(({ text }) => text).join(' '))}`;
  }
  if (isOrder(ask.wording)) {
    const doing = deed(ask, scene);
    if (!mine) return `Wait for ${other} to ${doing}`;
    return capitalised(
      own && !doing.includes(other) ? `${doing} (promised to ${other})`.replace(') (promised', '; promised') : doing,
    );
  }
  const saysLittle = matterOf(words).size < 2 && scene.topic !== undefined;
  if (ask.act === 'chase' && saysLittle)
    return `${mine ? `Update ${other}` : `Wait for news from ${other}`}${aboutTopic(scene)}`;
  if (form === 'question') return `${mine ? `Answer ${other}` : `Wait for ${other} to answer`}${question(ask, scene)}`;
  const matter = saysLittle ? aboutTopic(scene) : `: ${quoted(words)}`;
  if (!mine) return `Wait to hear from ${other}${matter}`;
  return `${own ? 'Follow up with' : 'Respond to'} ${other}${matter}`;
}
