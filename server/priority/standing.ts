import { PUT_OFF } from '../../core/knowledge.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import type { Task } from '../../core/task.ts';
import { meetingContentsSchema } from '../../core/task-contents.ts';
import { earliest, type Instant, latest } from '../../core/time/instant.ts';
import { inZone, type Zone } from '../../core/time/local-time.ts';
import type { World } from '../knowledge/world.ts';
import type { Standing } from './rank.ts';
import { traitsOf } from './traits.ts';
import { urgencyOf } from './urgency.ts';

/** `asOf` lags behind `now` in an imported export, where ages count from the newest mail. */
export interface Moment {
  now: Instant;
  asOf: Instant;
}

export type Rankable = Standing['task'] & Pick<Task, 'due' | 'originator' | 'evidence' | 'sourceId' | 'typedByUser'>;

const daysBetween = (from: Instant, to: Instant, zone: Zone): number =>
  inZone(from, zone).toPlainDate().until(inZone(to, zone).toPlainDate()).days;

/** The first time that the mail names for its meeting, of those whose day has not passed. */
function wantedAt({ type }: Rankable, source: Mail | undefined, now: Instant, zone: Zone): Instant | undefined {
  const asked = type === 'meeting' ? source?.proposals.find((proposal) => proposal.type === type) : undefined;
  const { windows = [], existing } = (asked && meetingContentsSchema.safeParse(asked.contents).data) ?? {};
  return [...windows, ...(existing ? [existing] : [])]
    .filter(({ start, end = start }) => daysBetween(now, end, zone) >= 0)
    .map(({ start }) => latest(start, now))
    .sort()[0];
}

function dateOf(task: Rankable, source: Mail | undefined, { now, asOf }: Moment, zone: Zone): Standing['date'] {
  if (source?.forged && !task.typedByUser.includes('due')) return undefined;
  const date = task.due ?? wantedAt(task, source, now, zone);
  if (!date) return undefined;
  const days = daysBetween(now, date, zone);
  return days < 0 ? { late: daysBetween(earliest(date, asOf), asOf, zone) } : { is: task.due ? 'Due' : 'Wanted', days };
}

/** Only the one who asked can make it urgent later, and not with an ask that is another task. */
function lastUrgency(task: Rankable, source: Mail, since: Mail[], asOf: Instant, zone: Zone): Standing['urgency'] {
  if (source.forged) return undefined;
  const chasers = since.filter(({ from, category }) => from.email === source.from.email && category === 'personal');
  return [source, ...chasers]
    .flatMap((mail) => {
      const words = urgencyOf(mail, mail === source ? task.evidence : task.chased ? undefined : []);
      return words ? { words, age: daysBetween(mail.sentAt, asOf, zone) } : [];
    })
    .at(-1);
}

/** Gathers what bears on a task's rank. `thread` is oldest first. */
export function standingOf(task: Rankable, thread: Mail[], world: World, moment: Moment): Standing {
  const position = thread.findIndex(({ id }) => id === task.sourceId);
  const [source, person] = [thread[position], world.mainAddress(task.originator)];
  const relation = world.relationTo(person);
  const before = {
    written: world.correspondence(person).wrote,
    joined: thread.slice(0, Math.max(position, 0)).some(isOwn),
  };
  return {
    task,
    forged: source?.forged ?? false,
    urgency: source && lastUrgency(task, source, thread.slice(position + 1), moment.asOf, world.me.timeZone),
    date: dateOf(task, source, moment, world.me.timeZone),
    relation,
    putOff: Number(world.sheet.best(person, PUT_OFF)?.value) || 0,
    traits: traitsOf({ mail: source, ask: task, person, relation, ...before }, world.me),
  };
}
