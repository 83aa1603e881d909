import type { Task } from '../../../core/task.ts';
import type { Instant } from '../../../core/time/instant.ts';
import type { Surroundings } from '../engine/terms.ts';
import { isA, listOf, type Thing, type Value } from '../engine/values.ts';
import type { Facts } from './facts.ts';
import { peopleCalled, personOf } from './people.ts';
import { calendarOf, entryOf, messageOf, taskOf } from './things.ts';

/** What one run is about. */
export interface Scene {
  task?: Task;
  mailId?: string;
}

const minutesOf = (clock: string): number => Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3));

/** Radar's world as objects, for one run of the rules. */
export class Stage implements Surroundings {
  readonly now: number;
  readonly zone: string;
  private readonly things = new Map<string, Thing>();

  constructor(
    private readonly facts: Facts,
    private readonly scene: Scene,
    now: Instant,
  ) {
    this.now = Date.parse(now);
    this.zone = facts.world.me.timeZone;
  }

  private kept(key: string, make: () => Thing): Thing {
    const thing = this.things.get(key) ?? make();
    this.things.set(key, thing);
    return thing;
  }

  private message(id: string | null | undefined): Thing | undefined {
    const mail = id ? this.facts.mail.get(id) : undefined;
    return mail && this.kept(mail.id, () => messageOf(mail, this.facts));
  }

  private task(task: Task): Thing {
    return this.kept(task.id, () => taskOf(task, this.facts, this, (id) => this.message(id)));
  }

  the(type: string): Thing | undefined {
    const [{ task, mailId }, { entries }] = [this.scene, this.facts];
    if (type === 'message') return this.message(mailId ?? task?.sourceId);
    if (type === 'task' || type === 'meeting')
      return task && (type === 'task' || task.type === type) ? this.task(task) : undefined;
    if (type === 'person') return this.every(type)[0];
    return type === 'calendar' && entries ? this.kept(type, () => calendarOf(entries, this.facts, this)) : undefined;
  }

  every(type: string): Thing[] {
    const [{ openTasks, entries = [] }, { task }] = [this.facts, this.scene];
    if (type === 'entry')
      return entries
        .filter(({ end }) => Date.parse(end) > this.now)
        .map((entry) => this.kept(entry.id + entry.start, () => entryOf(entry, this.facts)));
    if (type === 'person')
      return ['sender', 'recipients']
        .flatMap((role) => listOf(this.the('message')?.read?.(role)))
        .filter((one) => isA('thing', one));
    if (type !== 'task' && type !== 'meeting') return [this.the(type)].filter((one) => one !== undefined);
    const isNew = task?.state === 'CREATED' && !openTasks.some(({ id }) => id === task.id);
    return [...(isNew ? [task] : []), ...openTasks]
      .filter((one) => type === 'task' || one.type === type)
      .map((one) => this.task(one.id === task?.id ? task : one));
  }

  word(word: string): Value | undefined {
    const { hours } = this.facts;
    if (word !== 'working hours') return peopleCalled(word, this.facts);
    return (
      hours && {
        kind: 'times',
        name: word,
        weekdays: hours.weekdays,
        from: minutesOf(hours.from),
        until: minutesOf(hours.until),
      }
    );
  }

  find(id: string): Thing | undefined {
    if (id.startsWith('person:')) return personOf({ email: id.slice('person:'.length) }, this.facts);
    return [this.the('task'), this.the('message'), ...this.every('task'), ...this.every('entry')].find(
      (thing) => thing?.id === id,
    );
  }
}
