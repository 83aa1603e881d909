import type { Explanation, Reason } from '../../../core/api/history.ts';
import { kindOf } from '../../../core/autonomy.ts';
import { Refusal } from '../../../core/errors.ts';
import type { LogEvent } from '../../../core/event.ts';
import { isOwn, type Mail } from '../../../core/mail.ts';
import { nameOf } from '../../../core/person.ts';
import { spokenTime } from '../../../core/time/local-time.ts';
import { percent } from '../../../core/wording.ts';
import { DOING } from '../../actions/growing-trust.ts';
import { preview } from '../../actions/preview.ts';
import type { UserTables } from '../../store/store.ts';
import { actTeller } from '../acts.ts';
import { inWords } from '../changes.ts';
import { type Entry, recordOf } from '../record.ts';
import { fromRule } from './rule.ts';

const OTHER_EVENTS: Record<string, string> = {
  'calendar.changed': 'Something changed in your calendar',
  'settings.changed': 'Your settings were changed',
  'policy.changed': 'Your organisation’s policy was changed',
  'question.answered': 'You answered Radar’s question',
  'peer.answered': 'A colleague’s Radar answered',
  'proposal.dropped': 'Radar saw what might be a task, and made none',
};

export const missing = (): Refusal => new Refusal('not-found', 'There is no record of that.');

export const fromMail = (mail: Mail): Reason => ({
  text: `${isOwn(mail) ? 'You' : nameOf(mail.from)} wrote “${mail.subject}”`,
  mailId: mail.id,
});

export async function entryAt(read: UserTables, number: number): Promise<Entry> {
  const event =
    Number.isSafeInteger(number) && number > 0 && number < 2 ** 31 ? await read.events.get(number) : undefined;
  if (!event) throw missing();
  const ofTask =
    event.taskId === null ? undefined : (await recordOf(read, event.taskId)).find((entry) => entry.number === number);
  const [{ message }, { plan }] = [event.cause, event.details];
  return (
    ofTask ?? {
      ...event,
      ...(await read.snapshots.at(number)),
      mail: message ? await read.mail.get(message) : undefined,
      plan: typeof plan === 'string' ? await read.plans.get(plan) : undefined,
    }
  );
}

/** Nothing for an event that is only bookkeeping. */
function headline(entry: Entry, zone: string): string | undefined {
  const { type, mail, task, plan } = entry;
  if (type === 'mail.read' && mail) return fromMail(mail).text;
  if (type === 'rule.fired') return entry.text;
  if (type === 'task.created' && task) return `“${task.description}” became a task`;
  if (type === 'plan.made' && plan)
    return `Radar planned this: ${plan.steps.map(({ action }) => preview(action, zone, entry.names)).join('. ')}`;
  if (type === 'plan.ended' && plan?.state === 'done') return 'Radar had done what it planned';
  return actTeller(zone)(entry).at(-1)?.text ?? inWords(entry) ?? OTHER_EVENTS[type];
}

/** An event as a reason that can be asked about. Bookkeeping gives way to what caused it. */
export async function asReason(read: UserTables, entry: Entry, zone: string): Promise<Reason[]> {
  if (entry.type === 'mail.read' && entry.mail) return [fromMail(entry.mail)];
  const [text, { event }] = [headline(entry, zone), entry.cause];
  if (text)
    return [
      {
        text,
        id: entry.task || entry.type === 'rule.fired' || event !== undefined ? `event:${entry.number}` : undefined,
      },
    ];
  return event !== undefined && event < entry.number ? asReason(read, await entryAt(read, event), zone) : [];
}

export function fromScore({ number, cause: { score } }: LogEvent): Reason[] {
  if (!score) return [];
  const { confidence, threshold, read, floor = 0 } = score;
  const learned =
    read !== undefined && Math.abs(read - confidence) >= 0.01
      ? [{ text: `The wording alone gave ${percent(read)}. Your earlier answers moved that.` }]
      : [];
  const against = (setting: string, words: string): Reason[] => [
    { text: `Radar was ${percent(Math.min(confidence, 0.99))} sure, and ${words}`, id: `setting:${number}:${setting}` },
    ...learned,
  ];
  if (confidence < floor)
    return against('floor', `was set to make no task below ${percent(floor)}. Set lower, it would have made one.`);
  if (threshold === 'always') return against('threshold', 'you were asked about every task.');
  const otherwise =
    confidence < threshold
      ? 'A lower threshold would have let it go ahead.'
      : 'With a higher threshold you would have been asked.';
  return against('threshold', `your threshold was ${percent(threshold)}. ${otherwise}`);
}

function fromLeave({ number, type, details, cause, plan, text = '' }: Entry): Reason[] {
  const action = plan?.steps[Number(details.step ?? 0)]?.action;
  if (!plan || !action || cause.setting !== 'autonomy') return [];
  const [id, doing] = [`setting:${number}:autonomy:${kindOf(action)}`, DOING[kindOf(action)]];
  if (type === 'action.done') return [{ text: `Your settings let Radar ${doing} by itself.`, id }];
  if (type === 'plan.ended') return [{ text: plan.reason ?? '', id }];
  if (plan.byHand) return [{ text: 'Radar has no way to do this in your mailbox, so it has prepared it for you.' }];
  // A plan forgets why it asked once it is approved. The question as it was put ends with that reason.
  const reason = text.slice(text.lastIndexOf('?') + 1).trim();
  return [
    reason
      ? { text: reason }
      : { text: 'Your settings have Radar ask before it does this.', id: `setting:${number}:autonomy` },
  ];
}

/** The earlier events that this one follows from. */
async function antecedents(read: UserTables, entry: Entry): Promise<number[]> {
  const ofPlan =
    entry.plan && entry.type !== 'plan.made' && entry.taskId !== null ? await read.events.ofTask(entry.taskId) : [];
  const steps = ofPlan.filter(
    ({ type, details, number }) =>
      details.plan === entry.plan?.id && number < entry.number && (type === 'plan.made' || type === 'plan.approved'),
  );
  return [...steps.map(({ number }) => number), ...(entry.cause.event === undefined ? [] : [entry.cause.event])];
}

export const evidenceIn = ({ task, mail }: Entry): Reason[] =>
  (task?.evidence ?? []).map((sentence) => ({ text: `The mail says: “${sentence}”`, mailId: mail?.id }));

export async function explainEvent(read: UserTables, entry: Entry, zone: string): Promise<Explanation> {
  const { type, task, mail, actor, at } = entry;
  const because = type === 'task.created' ? evidenceIn(entry) : [];
  if (type === 'plan.made' && task?.progress) because.push({ text: `Where it stood: ${task.progress}` });
  if (type === 'rule.fired') because.push(...(await fromRule(read, entry.number)));
  because.push(...fromScore(entry), ...fromLeave(entry));
  if (actor === 'user') because.push({ text: 'That was your own doing.' });
  for (const number of await antecedents(read, entry))
    because.push(...(await asReason(read, await entryAt(read, number), zone)));
  if (mail && !because.some(({ mailId }) => mailId === mail.id)) because.push(fromMail(mail));
  if (
    task &&
    type !== 'task.created' &&
    actor !== 'user' &&
    !entry.cause.score &&
    !because.some(({ id }) => id?.startsWith('event:'))
  )
    because.push({ text: `It serves the task “${task.description}”`, id: `task:${task.id}` });
  return { text: `${headline(entry, zone) ?? 'Radar moved the task on'} (${spokenTime(at, zone)})`, because };
}
