import { furthestTimeIn } from '../../core/absence.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { DAY, elapsed, type Instant } from '../../core/time/instant.ts';
import { type Ask, ME } from './asks.ts';
import { type Remark, remarksIn } from './remarks.ts';
import { shared, tellingWords } from './topic.ts';

/** What a later mail means for one ask. `sentences` are the ones that said so. */
export type Signal = { sentences: string[] } & (
  | { kind: 'delivered' | 'perhaps-delivered' | 'withdrawn' | 'perhaps-withdrawn' | 'declined' | 'received' }
  | { kind: 'promised' | 'chased' | 'redated'; due: Instant | null; onlyADate?: true }
  | { kind: 'handed-on'; to: string[]; due: Instant | null }
  | { kind: 'away'; until: Instant | null }
  | { kind: 'bounced'; address: string }
);

type Role = 'doer' | 'asker' | 'bystander';

const HEARD_FROM: Record<Role, Remark['does'][]> = {
  doer: [
    'deliver',
    'perhaps-deliver',
    'promise',
    'decline',
    'withdraw',
    'state',
    'hedge',
    'redate',
    'offer-date',
    'acknowledge',
  ],
  asker: ['withdraw', 'chase', 'ask', 'redate', 'acknowledge'],
  bystander: ['deliver', 'chase'],
};

export const senderOf = (mail: Mail): string => (isOwn(mail) ? ME : mail.from.email);

const roleOf = (sender: string, { doers, asker }: Ask): Role =>
  doers.includes(sender) ? 'doer' : sender === asker ? 'asker' : 'bystander';

/** `named`: the remark's words point to this ask. `only`: nothing else could be meant. `maybe`: it could be any of several. */
type Aim = Remark & { aim: 'named' | 'only' | 'maybe' };

function aimAt(ask: Ask, remark: Remark, rivals: Ask[]): Aim[] {
  const namesAlone = (one: Ask): boolean =>
    shared(remark.words, one.words).some((word) =>
      [ask, ...rivals].every((other) => other === one || !other.words.has(word)),
    );
  if (namesAlone(ask)) return [{ ...remark, aim: 'named' }];
  if (rivals.some(namesAlone) || (remark.does === 'deliver' && remark.isAside && !isBare(remark))) return [];
  return [{ ...remark, aim: rivals.length === 0 || remark.ofAll ? 'only' : 'maybe' }];
}

const dueIn = (remarks: Remark[]): Instant | null => remarks.findLast(({ due }) => due)?.due ?? null;
const sentencesOf = (remarks: Remark[]): string[] => remarks.map(({ sentence }) => sentence);
const isBare = ({ words }: Remark): boolean => words.size === 0;

function fromDoer(ask: Ask, aimed: Aim[], all: Remark[], mail: Mail): Signal | undefined {
  const doing = (...kinds: Remark['does'][]): Aim[] => aimed.filter(({ does }) => kinds.includes(does));
  const delivers = doing('deliver');
  // Beside a delivery, a promise of something else is a matter of its own.
  const promises = doing('promise').filter(
    (one) =>
      one.aim === 'named' ||
      (isBare(one) && one.aim !== 'maybe') ||
      !all.some(({ does }) => does === 'deliver') ||
      (isBare(one) && delivers.every(({ aim }) => aim !== 'named')),
  );
  if (promises.length > 0)
    return {
      kind: 'promised',
      due: dueIn([...doing('state', 'redate').filter(isBare), ...promises]),
      sentences: sentencesOf(promises),
    };
  // "Probably Friday" may be the answer to a question, where "is Friday ok?" only asks for time.
  const offers = doing('offer-date').filter(({ sentence }) => !ask.wantsAnswer || sentence.includes('?'));
  if (offers.length > 0 && delivers.every(({ aim }) => aim !== 'named') && mail.attachments.length === 0)
    return { kind: 'promised', due: dueIn(offers), sentences: sentencesOf(offers), onlyADate: true };
  if (delivers.length > 0)
    return { kind: delivers.some(({ aim }) => aim !== 'maybe') ? 'delivered' : 'perhaps-delivered', sentences: [] };
  const refusal = doing('decline', 'withdraw').find(({ aim }) => aim !== 'maybe');
  if (refusal) return { kind: 'declined', sentences: [] };

  const newDates = ask.wantsAnswer ? [] : doing('redate').filter(({ aim }) => aim !== 'maybe');
  if (newDates.length > 0) return { kind: 'promised', due: dueIn(newDates), sentences: sentencesOf(newDates) };

  const statements = doing('state', 'perhaps-deliver', 'redate', 'offer-date');
  const asksBack = all.some(({ does }) => does === 'ask');
  const isSure = statements.some(({ aim }) => aim !== 'maybe') && doing('hedge').length === 0;
  if (ask.wantsAnswer && statements.length > 0)
    return { kind: isSure ? 'delivered' : 'perhaps-delivered', sentences: [] };
  const hints =
    doing('perhaps-deliver').length > 0 ||
    statements.some(({ aim }) => aim === 'named') ||
    (mail.attachments.length > 0 && (all.length === 0 || statements.length > 0));
  return hints && !asksBack ? { kind: 'perhaps-delivered', sentences: [] } : undefined;
}

function fromAsker(ask: Ask, aimed: Aim[], { sentAt }: Mail): Signal | undefined {
  const doing = (kind: Remark['does']): Aim[] => aimed.filter(({ does }) => does === kind);
  const withdrawals = doing('withdraw');
  if (withdrawals.length > 0)
    return { kind: withdrawals.some(({ aim }) => aim !== 'maybe') ? 'withdrawn' : 'perhaps-withdrawn', sentences: [] };
  // An ask is the same ask again when it adds nothing, or when most of what it names is this one.
  const repeats = doing('ask').filter(
    (one) =>
      isBare(one) ||
      (one.aim === 'named' && 2 * shared(one.words, ask.words).length >= Math.max(one.words.size + 1, ask.words.size)),
  );
  const pressing = [...doing('chase'), ...repeats];
  const dates = doing('redate').filter((one) => one.aim === 'named' || one.words.size <= 2);
  if (pressing.length > 0)
    return { kind: 'chased', due: dueIn([...pressing, ...dates]), sentences: sentencesOf([...pressing, ...dates]) };
  if (dates.length > 0) return { kind: 'redated', due: dueIn(dates), sentences: sentencesOf(dates) };
  // Straight after a promise, a bare "got it" only means "understood".
  const isFresh = ask.promisedAt !== undefined && elapsed(ask.promisedAt, sentAt) < DAY;
  const hasArrived = doing('acknowledge').some(
    ({ aim, sentence }) => aim === 'named' || (aim === 'only' && !(isFresh && /\bgot it\b/i.test(sentence))),
  );
  return hasArrived ? { kind: 'received', sentences: [] } : undefined;
}

function fromBystander(aimed: Aim[]): Signal | undefined {
  const delivers = aimed.filter(({ does }) => does === 'deliver');
  if (delivers.length > 0)
    return { kind: delivers.some(({ aim }) => aim === 'named') ? 'delivered' : 'perhaps-delivered', sentences: [] };
  return aimed.length > 0 ? { kind: 'chased', due: dueIn(aimed), sentences: sentencesOf(aimed) } : undefined;
}

/** The user passes an ask to someone else: in a forward, or in a reply that asks them. A forward marked FYI passes nothing. */
function handOver(ask: Ask, rivals: Ask[], mail: Mail, names: ReadonlySet<string>): Signal | undefined {
  if (!isOwn(mail) || !ask.doers.includes(ME)) return undefined;
  const isForward = /^\s*fwd?:/i.test(mail.subject);
  const handing = mail.proposals.find(({ type, confidence, originator, evidence }) => {
    const words = tellingWords(evidence.join(' '), names);
    const isAboutIt =
      shared(words, ask.words).length > 0 ||
      ((isForward || words.size <= 1) && rivals.every((rival) => shared(words, rival.words).length === 0));
    return type === 'waiting' && confidence >= 0.3 && originator !== ask.asker && isAboutIt;
  });
  if (handing) return { kind: 'handed-on', to: [handing.originator], due: handing.due, sentences: handing.evidence };
  const to = mail.to.map(({ email }) => email).filter((email) => email !== ask.asker);
  const isSilent = mail.sentences.every(({ text }) => /\b(?:yours|over to you|for you)\b/i.test(text));
  return isForward && isSilent && to.length === 1 ? { kind: 'handed-on', to, due: null, sentences: [] } : undefined;
}

function fromMachine({ doers }: Ask, mail: Mail): Signal | undefined {
  if (mail.category === 'auto-reply' && doers.includes(senderOf(mail)))
    return { kind: 'away', until: furthestTimeIn(mail) ?? null, sentences: [] };
  if (mail.category !== 'bounce' || doers.includes(ME) || /\bdelay/i.test(mail.subject)) return undefined;
  const report = mail.sentences.map(({ text }) => text.toLowerCase()).join(' ');
  const address =
    doers.find((doer) => report.includes(doer)) ?? (doers.length === 1 && !report.includes('@') ? doers[0] : undefined);
  return address ? { kind: 'bounced', address, sentences: [] } : undefined;
}

/** The asker says it again, word for word, as a system's reminders do. */
function repetition(ask: Ask, mail: Mail): Signal | undefined {
  const again = mail.proposals.find(({ evidence }) => evidence.join() === ask.evidence.join());
  return again && senderOf(mail) === ask.asker
    ? { kind: 'chased', due: again.due, sentences: again.evidence }
    : undefined;
}

/** What a mail means for each of the asks that are open when it comes. With `meetingInView`, a day put forward is the meeting's. */
export function signalsIn(
  mail: Mail,
  open: Ask[],
  names: ReadonlySet<string>,
  meetingInView: boolean,
): Map<Ask, Signal> {
  const sender = senderOf(mail);
  const said = mail.category === 'personal' ? remarksIn(mail, names) : [];
  const remarks = said.filter(({ does }) => !meetingInView || does !== 'offer-date');
  const signalFor = (ask: Ask): Signal | undefined => {
    if (mail.category !== 'personal') return fromMachine(ask, mail);
    const role = roleOf(sender, ask);
    const rivals = open.filter((other) => other !== ask && roleOf(sender, other) === role);
    const handed = handOver(ask, rivals, mail, names);
    // What the user says to others, as in a forward, does nothing for the one who asked.
    const reaches = (email: string): boolean => [...mail.to, ...mail.cc].some((person) => person.email === email);
    if (handed || (isOwn(mail) && role === 'doer' && !reaches(ask.asker))) return handed;

    const heard = remarks.filter(({ does }) => HEARD_FROM[role].includes(does));
    const isAboutRival = rivals.some((rival) =>
      heard.some((remark) => aimAt(rival, remark, [ask])[0]?.aim === 'named'),
    );
    // "Here you go" beside a sentence that names another ask belongs to that ask.
    const aimed = heard
      .flatMap((remark) => aimAt(ask, remark, rivals))
      .filter(({ aim, does }) => aim !== 'maybe' || !isAboutRival || does === 'promise');
    if (role === 'doer') return fromDoer(ask, aimed, remarks, mail);
    return role === 'asker' ? fromAsker(ask, aimed, mail) : fromBystander(aimed);
  };
  return new Map(
    open.flatMap((ask) => {
      const signal = repetition(ask, mail) ?? signalFor(ask);
      return signal ? [[ask, signal] as const] : [];
    }),
  );
}
