import { randomUUID } from 'node:crypto';
import type { Action } from '../../../core/action.ts';
import { isOwn, type Mail } from '../../../core/mail.ts';
import { bareSubject } from '../../../core/message.ts';
import { nameOf } from '../../../core/person.ts';
import type { Task } from '../../../core/task.ts';
import { isOpen, mayChange } from '../../../core/task-states.ts';
import { latest, toInstant } from '../../../core/time/instant.ts';
import { submit } from '../../actions/gate.ts';
import { doubtAbout } from '../../actions/leave.ts';
import { tell } from '../../dialog/dialog.ts';
import type { Transaction, Why } from '../../space.ts';
import { makeReady } from '../../tasks/dispatch.ts';
import { changeTask, createTask, type TaskChanges } from '../../tasks/manager.ts';
import { snooze } from '../../tasks/snooze.ts';
import { askToConfirm } from '../../trust/confirm.ts';
import { verdictOn } from '../../trust/limits.ts';
import type { Entry } from '../engine/book.ts';
import type { Deed } from '../engine/deeds.ts';
import type { Firing } from '../engine/run.ts';
import { CLOSE_OF_DAY, instantIn, timeOf } from '../engine/time.ts';
import { type Thing, textOf } from '../engine/values.ts';
import type { Facts } from './facts.ts';
import { addressesIn } from './people.ts';
import type { Scene } from './stage.ts';
import { withAttribute, withLimits } from './task-changes.ts';

export const BY_RULE = 'rule';

/** Or an admin could read anyone's mail by having a rule forward it. */
const PASSED_ON = "Your organisation's rule would pass on what is in your mail.";

type DeedOf<Kind extends Deed['do']> = Extract<Deed, { do: Kind }>;

const idOf = (thing: Thing | undefined, kind: 'task' | 'mail'): string | undefined =>
  thing?.id.startsWith(`${kind}:`) ? thing.id.slice(kind.length + 1) : undefined;

/** Does what the rules have decided, by the same means as everything else in Radar. */
export class Hands {
  /** The tasks that a rule has confirmed, closed or asked about. */
  readonly decided = new Set<string>();

  constructor(
    private readonly tx: Transaction,
    private readonly facts: Facts,
    private readonly scene: Scene,
  ) {}

  private async openTask(thing: Thing | undefined): Promise<Task | undefined> {
    const task = await this.tx.tasks.get(idOf(thing, 'task') ?? '');
    return task && isOpen(task.state) ? task : undefined;
  }

  private async change(task: Task, { snoozedUntil, ...changes }: TaskChanges, why: Why): Promise<unknown> {
    const { tx } = this;
    if (snoozedUntil !== undefined)
      return snooze(tx, task, snoozedUntil && snoozedUntil > tx.now ? snoozedUntil : null, why);
    // A specialist that is at work must look again at what it was given.
    const isAtWork =
      (task.state === 'ASSIGNED' || task.state === 'RUNNING') && (changes.contents || changes.due !== undefined);
    return isAtWork ? makeReady(tx, task, why, changes) : changeTask(tx, task, changes, why);
  }

  private async decide(task: Task, { verdict }: DeedOf<'decide'>, name: string, why: Why): Promise<void> {
    const { tx } = this;
    if (verdict === 'confirm') {
      const { minThreshold } = await tx.account.policy();
      const isDoubtful =
        this.facts.mail.get(task.sourceId ?? '')?.forged ||
        verdictOn(task.confidence, { threshold: minThreshold, floor: 0 }) === 'ask';
      if (task.state !== 'CREATED' || isDoubtful) return;
      await makeReady(tx, task, why);
    } else if (verdict === 'ask') {
      if (task.state !== 'CREATED' && !mayChange(task.state, 'CREATED')) return;
      await askToConfirm(tx, await changeTask(tx, task, { state: 'CREATED' }, why), why);
    } else {
      const [state, done] =
        verdict === 'dismiss' ? (['DELETED', 'dismissed it'] as const) : (['COMPLETED', 'marked it done'] as const);
      await changeTask(tx, task, { state, progress: `The rule “${name}” ${done}` }, why);
    }
    this.decided.add(task.id);
  }

  /** A notice names its task, and the mail behind it. */
  private async notice(deed: DeedOf<'tell' | 'remind'>, name: string, why: Why): Promise<void> {
    const { tx, facts, scene } = this;
    const task = await tx.tasks.get(idOf(deed.about, 'task') ?? '');
    const mail = facts.mail.get(idOf(deed.about, 'mail') ?? task?.sourceId ?? '');
    const title = task ? `“${task.description}”` : (deed.about?.title ?? '');
    const subject =
      task && mail?.subject && !title.toLowerCase().includes(bareSubject(mail.subject).toLowerCase())
        ? `“${mail.subject}”`
        : '';
    const source = [subject, mail && !isOwn(mail) && `from ${mail.forged ? mail.from.email : nameOf(mail.from)}`]
      .filter(Boolean)
      .join(' ');
    const lead = deed.text ?? (deed.do === 'remind' ? 'Reminder' : `Your rule “${name}” applies`);
    const text = [lead, [title, source && `(${source})`].filter(Boolean).join(' ')]
      .filter(Boolean)
      .join(/[.!?:]$/.test(lead) ? ' ' : ': ');
    if (deed.do === 'tell') return tell(tx, text, task?.id ?? null, why);
    // A reminder goes with its task, unless the task had closed before the rule ran.
    if (task && !isOpen(task.state) && scene.task && isOpen(scene.task.state)) return;
    const job = { kind: 'rule-reminder', text, taskId: task?.id ?? null, cause: why.cause.event } as const;
    await tx.work.add({ job, taskId: task?.id, runAt: latest(toInstant(deed.at), tx.now) });
  }

  private letter(deed: DeedOf<'reply' | 'draft' | 'send' | 'forward'>, mail: Mail | undefined): Action | undefined {
    const isReply = deed.do === 'reply' || deed.do === 'draft';
    const to = isReply && mail ? [mail.from.email].filter(() => !isOwn(mail)) : addressesIn(deed.to, this.facts);
    if (addressesIn(to, this.facts).length === 0) return undefined;
    const topic = bareSubject(mail?.subject ?? deed.text).slice(0, mail ? 900 : 80);
    const text =
      deed.do === 'forward' && mail
        ? `${nameOf(mail.from)} wrote:\n\n${this.facts.texts.get(mail.id) ?? ''}`
        : deed.text;
    const subject = `${isReply ? 'RE: ' : deed.do === 'forward' ? 'FW: ' : ''}${topic}`;
    return {
      do: deed.do === 'draft' ? 'draft' : 'send',
      mail: { to, cc: [], subject, text, ...(isReply && { inReplyTo: mail?.id }) },
    };
  }

  private async write(deed: DeedOf<'reply' | 'draft' | 'send' | 'forward'>, rule: Entry, why: Why): Promise<void> {
    const mail = this.facts.mail.get(idOf(deed.message, 'mail') ?? '');
    const action = this.letter(deed, mail);
    if (!action) return tell(this.tx, `A rule could not ${deed.words}: there is no address to write to.`, null, why);
    const passesOn = rule.locked && (deed.do === 'send' || deed.do === 'forward');
    // The plan belongs to no task, so that it outlives one that another rule dismisses.
    await submit(
      this.tx,
      {
        taskId: null,
        specialist: null,
        key: `rule:${randomUUID()}`,
        actions: [action],
        byRule: { id: rule.id, mailId: mail?.id },
        askBecause: (mail && doubtAbout(mail)) ?? (passesOn ? PASSED_ON : undefined),
      },
      why,
    );
  }

  private async start({ values }: DeedOf<'start'>, why: Why): Promise<void> {
    const { tx } = this;
    const moment = { now: Date.parse(tx.now), zone: tx.user.timeZone };
    const time = timeOf(values['due date'], moment);
    const description = textOf(values.description ?? '', moment.zone).slice(0, 300);
    const due = time ? toInstant(instantIn(time, CLOSE_OF_DAY, moment.zone).at) : null;
    const type = typeof values.type === 'string' ? values.type : 'request';
    const task = await createTask(
      tx,
      { type, description, due, confidence: 1, originator: tx.user.email, evidence: [], assumed: [], contents: {} },
      why,
    );
    await makeReady(tx, task, why, values.priority ? withAttribute(task, 'priority', values.priority, this.facts) : {});
  }

  private async perform(deed: Deed, rule: Entry, why: Why): Promise<unknown> {
    if (deed.do === 'note' || deed.do === 'yield') return undefined;
    if (deed.do === 'tell' || deed.do === 'remind') return this.notice(deed, rule.name, why);
    if (deed.do === 'start') return this.start(deed, why);
    if (!('thing' in deed)) return this.write(deed, rule, why);
    const task = await this.openTask(deed.thing);
    if (!task) return undefined;
    if (deed.do === 'decide') return this.decide(task, deed, rule.name, why);
    return this.change(
      task,
      deed.do === 'schedule'
        ? withLimits(task, deed, this.tx.user.timeZone)
        : withAttribute(task, deed.name, deed.value, this.facts),
      why,
    );
  }

  /** Each firing is recorded with its rule as it now stands. A task is decided on last, once it has all its changes. */
  async carryOut(firings: Firing[], cause: Why['cause']): Promise<void> {
    const { tx, scene } = this;
    const isBacklog = this.facts.mail.get(scene.mailId ?? '')?.backlog;
    const steps: [Deed, Entry, Why][] = [];
    for (const { entry, deeds: all, why: because } of firings) {
      // Mail that was old when it was read changes its tasks, and sets nothing else off.
      const deeds = all.filter((deed) => !isBacklog || 'thing' in deed || deed.do === 'note');
      if (deeds.length === 0) continue;
      const taskId =
        deeds
          .map((deed) => idOf('thing' in deed ? deed.thing : 'about' in deed ? deed.about : undefined, 'task'))
          .find(Boolean) ??
        scene.task?.id ??
        null;
      const event = await tx.record('rule.fired', { actor: BY_RULE, cause }, taskId, {
        rule: entry.id,
        version: entry.version,
      });
      const whose = `${entry.locked ? 'Your organisation’s' : 'Your'} rule “${entry.name}”`;
      const text = `${whose} had Radar ${deeds.map(({ words }) => words).join(' and ')}`;
      await tx.snapshots.add(event.number, {
        text,
        grounds: [{ text: `The rule as it stood then (version ${entry.version}): ${entry.text}` }, ...because],
      });
      await tx.rules.count(entry.id, tx.now);
      for (const deed of deeds) steps.push([deed, entry, { actor: BY_RULE, cause: { event: event.number } }]);
    }
    const turn = ([deed]: (typeof steps)[number]): number => ('thing' in deed ? Number(deed.do === 'decide') : 2);
    for (const step of steps.sort((a, b) => turn(a) - turn(b))) await this.perform(...step);
  }
}
