import { isOwn, type Mail } from '../../../core/mail.ts';
import { bareSubject } from '../../../core/message.ts';
import { folded, nameWords } from '../../../core/names.ts';
import type { Sentence } from '../../../core/reading.ts';
import type { Remark } from '../../../core/replan.ts';
import { DAY, earliest, later, latest } from '../../../core/time/instant.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import type { TimeMention } from '../../../core/time/mention.ts';
import { type Span, subtract } from '../../../core/time/spans.ts';
import { type Item, listedInShort, type Participant } from '../item.ts';
import { absencesIn, aimedAt, speaksOfPresence } from './absences.ts';
import { needsIn } from './needs.ts';
import { corrects, isOfOtherThings, takesBack, timesLeft } from './retractions.ts';

const FIRST_PERSON = /\b(?:I|me|my|we|our|us)\b/i;
const THIRD_PERSON = /\b(?:he|she|his|her|they|their)\b/i;
/** "Tom is away", as against "Tuesday is out". */
const BY_NAME =
  /^\W*(?!She|He\b|It\b|Th(?:at|is)\b|\w+day|Tomorrow)\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)? (?:is|will be) (?:away|on \w+|travell?ing|(?:out|off) (?:on|until|all))\b/u;

export interface Scene {
  items: Item[];
  features: string[];
  zone: string;
}

/** A remark, with what is needed to see whether a later mail overrules it. */
interface Said {
  remark: Remark;
  /** Absent once Radar no longer keeps its sentences. */
  mail?: Mail;
  who: Participant;
  how?: string;
}

/** Someone in the plan, with the ways in which mail may name them. */
type Named = Participant & { fullName: string; words: string[] };

const AS_SUBJECT = /(\p{Lu}[\p{L}-]+)(?:['’]s)? (?:is|can|will|won|has|lands|arrives|leaves|needs|gets|flight|train)/gu;

function named(person: Participant): Named {
  const words = nameWords({ name: person.name, email: person.key }).map(folded);
  return { ...person, words, fullName: words.join(' ') };
}

/** A speaker whose address is not known is recognised by the name on the mail. */
function senderOf({ from }: Mail, people: Named[]): Participant | undefined {
  const name = from.name && folded(nameWords(from).join(' '));
  return people.find(({ email }) => email === from.email) ?? people.find((one) => !one.email && one.fullName === name);
}

/** The one person whom the text names: in full, or by one name as the subject of a verb. */
function namedIn(text: string, people: Named[]): Participant | undefined {
  const words = ` ${folded(text)
    .replace(/['’]s\b/g, '')
    .replace(/[^\p{L}\d'’-]+/gu, ' ')} `;
  const whole = people.filter(({ fullName }) => fullName && words.includes(` ${fullName} `));
  const subjects = [...text.matchAll(AS_SUBJECT)].map(([, name = '']) => folded(name));
  const [one, second] =
    whole.length > 0 ? whole : people.filter((person) => person.words.some((word) => subjects.includes(word)));
  return second ? undefined : one;
}

function spokenSpans(spans: Span[], horizon: Span, zone: string, how?: string): string {
  const at = (instant: string): string => spokenTime(instant, zone);
  return listedInShort(
    spans.map(({ start, end }) => {
      if (how === 'arrives' || start === horizon.start) return `until ${at(end)}`;
      return how === 'leaves' || end === horizon.end ? `from ${at(start)}` : `from ${at(start)} to ${at(end)}`;
    }),
  );
}

export const awayInWords = (name: string, spans: Span[], zone: string): string =>
  `${name} cannot come ${spokenSpans(spans, { start: '', end: '' }, zone)}`;

export const needInWords = (items: { title: string }[], feature: string): string =>
  `${listedInShort(items.map(({ title }) => `“${title}”`))} ${items.length === 1 ? 'needs' : 'need'} a room with: ${feature}`;

/** The sessions that a mail is about: those that it names, or else all of that person's. Meetings must be told apart. */
function sessionsMeant(mail: Mail, own: Item[]): Item[] {
  const text = folded([mail.subject, ...mail.sentences.map((sentence) => sentence.text)].join(' '));
  const cited = own.filter(({ title }) => title && text.includes(folded(title)));
  const open = own.filter(({ row, displaced }) => row || displaced);
  if (cited.length > 0) return cited;
  return open.length === 1 ? open : open.filter(({ row }) => row);
}

const extentOf = (items: Item[]): Span =>
  items
    .flatMap(({ start, starts }) => [start, ...starts])
    .reduce((all, start) => ({ start: earliest(all.start, start), end: latest(all.end, later(start, DAY / 2)) }), {
      start: '9',
      end: '',
    });

const isAbout = ({ references, subject }: Mail, earlier: Mail): boolean =>
  references.length > 0
    ? references.includes(earlier.messageId)
    : bareSubject(subject) === bareSubject(earlier.subject);

/** What is left of an absence once `freed` suits them again. */
function without(said: Said, freed: Span[], zone: string): Said[] {
  const { remark, who } = said;
  if (remark.kind !== 'away') return [said];
  const spans = subtract(remark.spans, freed);
  return spans.length > 0 ? [{ ...said, remark: { ...remark, spans, words: awayInWords(who.name, spans, zone) } }] : [];
}

/** What stands of `said` once this mail has been read. */
function afterMail(said: Said[], mail: Mail, people: Named[], scene: Scene): Said[] {
  const sender = senderOf(mail, people);
  let [standing, subject] = [said, sender ?? namedIn(mail.subject, people)];
  const fresh: Said[] = [];
  let doubtful: { who: Participant; sentence: Sentence } | undefined;
  let tookBack = false;
  let earlier: TimeMention[] = [];

  for (const [index, sentence] of mail.sentences.entries()) {
    const { text } = sentence;
    const isOwnMatter = sender && FIRST_PERSON.test(text) && !THIRD_PERSON.test(text);
    subject = isOwnMatter ? sender : (namedIn(text, people) ?? subject);
    const who = subject;
    if (!who || (BY_NAME.test(text) && !FIRST_PERSON.test(text) && !namedIn(text, people))) continue;
    const own = scene.items.filter(({ people: keys }) => keys.includes(who.key));
    const horizon = extentOf(own);
    const base = (part: string): Pick<Remark, 'id' | 'mailId' | 'from'> => ({
      id: `${mail.id} ${index} ${part}`,
      mailId: mail.id,
      from: mail.from.email,
    });
    const isTheirs = (one: Said): boolean =>
      one.who.key === who.key && (who === sender || one.remark.from === mail.from.email);

    const { wanted, unwanted } = needsIn(text, scene.features);
    standing = standing.filter(
      (one) => !(isTheirs(one) && one.remark.kind === 'need' && unwanted.includes(one.remark.feature)),
    );
    const isTakingBack = takesBack(text);
    if (isTakingBack && !tookBack) {
      const theirs = standing.filter(isTheirs);
      const inThread = theirs.filter((one) => !one.mail || isAbout(mail, one.mail));
      const meant =
        inThread.length > 0 || mail.references.length > 0 || isOfOtherThings(text)
          ? inThread
          : theirs.filter((one) => one.mail === theirs.at(-1)?.mail);
      standing = standing.filter((one) => !meant.includes(one));
      tookBack = meant.length > 0;
    }

    const isSpeaker = own.some(({ row }) => row);
    const left = isTakingBack ? timesLeft(sentence, tookBack) : sentence.times;
    const times = isSpeaker ? left.map((time) => aimedAt(horizon, time)) : left;
    const absences = absencesIn(
      { ...sentence, times },
      { horizon, sentAt: mail.sentAt, isColleague: !isSpeaker, earlier },
    );
    earlier = absences.length > 0 ? times : [];
    if (absences.some(({ how }) => how !== 'clear') && corrects(text))
      standing = standing.filter((one) => !(isTheirs(one) && one.how && one.mail && isAbout(mail, one.mail)));
    for (const { how, spans } of absences) {
      if (how === 'clear') {
        standing = standing.flatMap((one) => (isTheirs(one) ? without(one, spans, scene.zone) : one));
        continue;
      }
      if (how !== 'away') standing = standing.filter((one) => !(isTheirs(one) && one.how === how));
      const words = `${who.name} cannot come ${spokenSpans(spans, horizon, scene.zone, how)}`;
      fresh.push({ mail, who, how, remark: { ...base(how), kind: 'away', person: who.key, spans, words } });
    }
    const items = sessionsMeant(mail, own);
    for (const feature of items.length > 0 && !(isTakingBack && tookBack) ? wanted : []) {
      const [sessions, words] = [items.map(({ id }) => id), needInWords(items, feature)];
      fresh.push({ mail, who, remark: { ...base(feature), kind: 'need', sessions, feature, words } });
    }
    const isElsewhen =
      times.length > 0 &&
      times.every(({ start, end }) => start && (start > horizon.end || (end ?? later(start, DAY)) < horizon.start));
    if (wanted.length > 0 || (speaksOfPresence(sentence) && !isElsewhen && isSpeaker)) doubtful ??= { who, sentence };
  }

  if (doubtful && fresh.length === 0 && !tookBack) {
    const words = `${doubtful.who.name} wrote something that may matter, in “${bareSubject(mail.subject)}”`;
    fresh.push({
      mail,
      who: doubtful.who,
      remark: { id: mail.id, mailId: mail.id, from: mail.from.email, kind: 'unclear', words },
    });
  }
  return [...standing, ...fresh];
}

/** What people's mail says of when they can come and what they need, less what they have taken back. */
export function remarksIn(mails: Mail[], scene: Scene, older: Remark[] = []): Remark[] {
  const people = [
    ...new Map(scene.items.flatMap(({ participants }) => participants).map((one) => [one.key, one])).values(),
  ].map(named);
  const before = older.flatMap((remark): Said[] => {
    const who = people.find(({ key, email }) => key === ('person' in remark && remark.person) || email === remark.from);
    return [{ remark, who: who ?? { key: '', name: '' } }];
  });
  return mails
    .filter((mail) => !isOwn(mail) && !mail.forged && !mail.gone && ['personal', 'auto-reply'].includes(mail.category))
    .toSorted((a, b) => a.sentAt.localeCompare(b.sentAt))
    .reduce((said: Said[], mail) => afterMail(said, mail, people, scene), before)
    .map(({ remark }) => remark);
}
