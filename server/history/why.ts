import type { Explanation, Reason } from '../../core/api/history.ts';
import { Refusal } from '../../core/errors.ts';
import type { LogEvent } from '../../core/event.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { nameOf } from '../../core/person.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { preview } from '../actions/preview.ts';
import type { UserTables } from '../store/store.ts';
import { inWords } from '../tasks/history.ts';
import { taskById } from '../tasks/manager.ts';
import { explainMail } from '../trust/explain.ts';
import { actTeller } from './acts.ts';
import { changedFields, type Entry, recordOf } from './record.ts';

// Every answer is read from what was recorded when the decision was made. Nothing is worked out again.

const percent = (share: number): string => `${Math.round(share * 100)}%`;

const OTHER_EVENTS: Record<string, string> = {
  'calendar.changed': 'Something changed in your calendar',
  'settings.changed': 'Your settings were changed',
  'plan.made': 'Radar decided what to do',
  'plan.ended': 'What Radar had planned came to an end',
  'proposal.dropped': 'Radar saw what might be a task, and made none',
};

const missing = (): Refusal => new Refusal('not-found', 'There is no record of that.');

const fromMail = (mail: Mail): Reason => ({
  text: `${isOwn(mail) ? 'You' : nameOf(mail.from)} wrote “${mail.subject}”`,
  mailId: mail.id,
});

async function entryAt(read: UserTables, number: number): Promise<Entry> {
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

function headline(entry: Entry, zone: string): string {
  if (entry.type === 'mail.read' && entry.mail) return fromMail(entry.mail).text;
  if (entry.type === 'task.created' && entry.task) return `“${entry.task.description}” became a task`;
  if (entry.type === 'plan.made' && entry.plan)
    return `Radar planned: ${entry.plan.steps.map(({ action }) => preview(action, zone)).join('. ')}`;
  return actTeller(zone)(entry).at(-1)?.text ?? inWords(entry) ?? OTHER_EVENTS[entry.type] ?? 'Radar moved the task on';
}

function fromScore({ cause: { score } }: LogEvent): Reason[] {
  if (!score) return [];
  const { confidence, threshold, read, floor } = score;
  const learned =
    read !== undefined && Math.abs(read - confidence) >= 0.01
      ? [{ text: `The wording alone gave ${percent(read)}. Your earlier answers moved that.` }]
      : [];
  const sure = `Radar was ${percent(confidence)} sure`;
  if (floor !== undefined && confidence < floor)
    return [
      { text: `${sure}, and your floor was ${percent(floor)}. A lower floor would have made it a task.` },
      ...learned,
    ];
  if (threshold === 'always') return [{ text: `${sure}, and you were asked about every task.` }, ...learned];
  const otherwise =
    confidence < threshold
      ? 'A lower threshold would have let it go ahead.'
      : 'With a higher threshold you would have been asked.';
  return [{ text: `${sure}, and your threshold was ${percent(threshold)}. ${otherwise}` }, ...learned];
}

function fromLeave({ type, details, cause, plan }: Entry): Reason[] {
  if (type === 'action.done')
    return [{ text: details.approved ? 'You had approved it.' : `Your settings let Radar ${details.kind} by itself.` }];
  if (cause.setting !== 'autonomy') return [];
  return [{ text: type === 'plan.ended' ? (plan?.reason ?? '') : 'Radar needs your leave for this.' }];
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

async function explainEvent(read: UserTables, entry: Entry, zone: string): Promise<Explanation> {
  const { type, task, mail, actor, at } = entry;
  const because: Reason[] = [];
  if (type === 'task.created')
    because.push(
      ...(task?.evidence ?? []).map((sentence) => ({ text: `The mail says: “${sentence}”`, mailId: mail?.id })),
    );
  if (type === 'plan.made' && task?.progress) because.push({ text: `Where it stood: ${task.progress}` });
  because.push(...fromScore(entry), ...fromLeave(entry));
  for (const number of await antecedents(read, entry)) {
    const earlier = await entryAt(read, number);
    const isMail = earlier.type === 'mail.read' && earlier.mail;
    because.push(isMail ? fromMail(isMail) : { text: headline(earlier, zone), id: `event:${number}` });
  }
  if (mail && !because.some(({ mailId }) => mailId === mail.id)) because.push(fromMail(mail));
  if (actor === 'user' && because.length === 0) because.push({ text: 'That was your own doing.' });
  return { text: `${headline(entry, zone)} (${spokenTime(at, zone)})`, because };
}

async function explainField(read: UserTables, taskId: string, field: string, zone: string): Promise<Explanation> {
  const task = await taskById(read, taskId);
  const value = new Map(Object.entries(task)).get(field);
  const record = await recordOf(read, taskId);
  const setter = record.findLast((entry) => changedFields(entry).includes(field)) ?? record[0];
  if (!setter || value === undefined || (typeof value === 'object' && value !== null)) throw missing();
  const shown = field === 'due' ? task.due && spokenTime(task.due, zone) : String(value);
  const assumed =
    field === 'due' && setter.type === 'task.created'
      ? (setter.task?.assumed ?? []).map((text) => ({ text: `Radar assumed: ${text}` }))
      : [];
  const origin =
    setter.type === 'task.created'
      ? (await explainEvent(read, setter, zone)).because.filter(({ mailId }) => mailId)
      : setter.mail
        ? [fromMail(setter.mail)]
        : [];
  return {
    text: shown ? `Its ${field === 'due' ? 'due date' : field} is ${shown}` : 'It has no due date',
    because: [{ text: headline(setter, zone), id: `event:${setter.number}` }, ...origin, ...assumed],
  };
}

async function explainAbsence(read: UserTables, mailId: string): Promise<Explanation> {
  const mail = await read.mail.get(mailId);
  if (!mail) throw missing();
  const tasks = await read.tasks.fromMail([mailId]);
  const dropped = (await read.events.find('proposal.dropped', mailId)).flatMap((event) => {
    const sentence = mail.proposals[Number(event.details.proposal)]?.evidence[0];
    return fromScore(event).map(({ text }) => ({ text: `“${sentence}”: ${text}`, mailId }));
  });
  const made = tasks.map(({ id, description }) => ({ text: `It made the task “${description}”`, id: `task:${id}` }));
  const other = dropped.length === 0 && (await explainMail(read, mail, tasks));
  return {
    text: `“${mail.subject}” made ${tasks.length === 0 ? 'no task' : 'no other task'}`,
    because: [...made, ...dropped, ...(other ? [{ text: other }] : [])],
  };
}

async function numberOf(read: UserTables, kind: string, id: string): Promise<number | undefined> {
  if (kind === 'event') return Number(id);
  if (kind === 'task') return (await read.events.ofTask(id))[0]?.number;
  const type = { question: 'question.asked', plan: 'plan.made', notice: 'notice.raised' }[kind];
  return type === undefined ? undefined : (await read.events.find(type, id))[0]?.number;
}

/** Why is this so? Each reason that has an id can be asked the same in turn. */
export async function why(read: UserTables, subject: string): Promise<Explanation> {
  const [kind = '', id = '', field = ''] = subject.split(':');
  const { timeZone } = await read.account.get();
  if (kind === 'mail') return explainAbsence(read, id);
  if (kind === 'field') return explainField(read, id, field, timeZone);
  return explainEvent(read, await entryAt(read, (await numberOf(read, kind, id)) ?? 0), timeZone);
}
