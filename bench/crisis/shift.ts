import { isMoved } from '../../core/board.ts';
import { type Briefing, type Edit, linesOf } from '../../core/briefing.ts';
import { REFUSE } from '../../core/dialog.ts';
import { cell, changedColumns } from '../../core/register.ts';
import { PLAN, type Remark } from '../../core/replan.ts';
import { requestOfBriefer } from '../../server/briefings/requests.ts';
import { answer } from '../../server/dialog/answer.ts';
import { addTask, markDone } from '../../server/tasks/commands.ts';
import { type Crisis, type Field, factsOf } from '../users/crisis.ts';
import type { Change, Truth } from '../users/crisis-mail.ts';
import { Organiser, type Outcome, PLAN as PLAN_LINE } from '../users/organiser.ts';
import { type Desk, instantAt } from './desk.ts';

/** The shares of the time by which the organiser stops reading mail, and stops typing into the register. */
const UNTIL = { reading: 0.6, typing: 0.85 };

/**
 * How the organiser works with Radar. They answer its questions about the register, look at the mail that it could
 * not make out, read other mail in order and put the plan right, approve the plan, type in the corrections that are
 * still missing, and check the briefing. Time that is left goes to those corrections.
 */
export class Shift {
  readonly organiser: Organiser;
  /** What they took each mail to say, of those that they have looked at. */
  private readonly seen = new Map<string, Truth>();
  private readonly typed: Change[] = [];
  private readonly typedFor = new Set<string>();

  constructor(
    private readonly desk: Desk,
    private readonly crisis: Crisis,
    private readonly budget: number,
  ) {
    this.organiser = new Organiser(crisis, budget);
  }

  async work(): Promise<Outcome> {
    await this.openPlan();
    await this.answerOnRegister();
    await this.readMail();
    await this.approvePlan();
    await this.typeCorrections(UNTIL.typing);
    const briefing = await this.checkBriefing();
    await this.typeCorrections(1);
    const register = await this.desk.register();
    for (const { speaker, field, value } of this.typed)
      for (const row of register) if (row.name === speaker) row[field] = value;
    return { schedule: await this.desk.schedule(), register, briefing };
  }

  /** After the conference, nothing of it is left to do. */
  async clearUp(): Promise<void> {
    await this.desk.write(async (tx) => {
      for (const task of await tx.tasks.list({ show: 'open' }))
        if (task.state === 'RUNNING' && task.type === PLAN) await markDone(tx, task);
    });
  }

  private within(share: number): boolean {
    return this.budget - this.organiser.left < share * this.budget;
  }

  private async openPlan(): Promise<void> {
    const { desk, crisis, organiser } = this;
    const truth = organiser.read(crisis.closure.id);
    if (truth) this.seen.set(crisis.closure.id, truth);
    const plan = await desk.plan();
    const [question] = (await desk.space.read.questions.list()).filter(
      ({ taskId, kind }) => taskId === plan?.task.id && kind === 'confirm-task',
    );
    if (question && organiser.answerTask(crisis.closure.id, 'closure'))
      await desk.write((tx) => answer(tx, question.id, 'yes'));
    if (plan || !organiser.answerQuestion(crisis.closure.id)) return;
    const rooms = crisis.rooms
      .filter(({ building }) => building === crisis.closedBuilding)
      .map(({ address }) => address);
    const span = { start: desk.space.now, end: instantAt(crisis.programme.at(-1)?.end ?? '') };
    const contents = { closures: [{ label: crisis.closedBuilding, rooms, span }] };
    await desk.write((tx) => addTask(tx, { type: PLAN, description: 'Rehouse the conference', contents }));
  }

  /** A question that they cannot settle with a yes is refused, and the correction typed in later. */
  private async answerOnRegister(): Promise<void> {
    const { desk, organiser, seen } = this;
    const { read } = desk.space;
    for (let asked = true; asked; ) {
      asked = false;
      for (const question of await read.questions.list()) {
        const task = question.taskId ? await read.tasks.get(question.taskId) : undefined;
        const mail = task?.type === 'record-update' && (await desk.mailOf(task.sourceId));
        if (!mail || !(await read.questions.get(question.id))) continue;
        const steps = question.planId ? ((await read.plans.get(question.planId))?.steps ?? []) : [];
        const [change] = steps.flatMap(({ action }) => (action.do === 'update-record' ? action.changes : []));
        let verdict: { yes: boolean; truth?: Truth } | undefined;
        if (question.kind === 'confirm-task') {
          const said = organiser.answerTask(mail, 'correction');
          verdict = said && { yes: said.accepted, truth: said.meant };
        } else if (change) {
          const [field = ''] = changedColumns(change);
          const proposed = {
            speaker: cell(change.before, 'name'),
            field: field as Field,
            value: cell(change.after, field),
          };
          const said = organiser.answerChange(mail, proposed);
          const meant = said?.approved ? proposed : said?.instead;
          verdict = said && { yes: said.approved, truth: meant && { kind: 'correction', ...meant } };
        } else {
          const truth = organiser.answerQuestion(mail);
          verdict = truth && { yes: false, truth };
        }
        if (!verdict) return;
        if (verdict.truth) seen.set(mail, verdict.truth);
        const choice = verdict.yes ? 'yes' : REFUSE;
        await desk.write((tx) => answer(tx, question.id, choice));
        asked = true;
      }
    }
  }

  private async remarksByMail(): Promise<{ mail?: string; remark: Remark }[]> {
    const { heard = [] } = (await this.desk.plan())?.replan ?? {};
    return Promise.all(heard.map(async (remark) => ({ mail: await this.desk.mailOf(remark.mailId), remark })));
  }

  /** They tell the planner of each absence or need that it lacks or has wrong, which costs an answer. */
  private async readMail(): Promise<void> {
    const { desk, crisis, organiser, seen } = this;
    const remarks = await this.remarksByMail();
    const of = (id: string): Remark[] => remarks.flatMap(({ mail, remark }) => (mail === id ? remark : []));
    const isDoubtful = (id: string): number => Number(of(id).some(({ kind }) => kind === 'unclear'));
    const unread = crisis.mails.filter(({ id, from }) => !seen.has(id) && !from.address.startsWith('news@'));
    for (const { id } of unread.toSorted((a, b) => isDoubtful(b.id) - isDoubtful(a.id))) {
      const truth = this.within(UNTIL.reading) && organiser.read(id);
      if (truth) seen.set(id, truth);
    }

    const { withdrawn } = factsOf(
      crisis,
      [...seen].map(([id, truth]) => ({ id, truth })),
    );
    const { items = [], people = {} } = (await desk.plan())?.replan.board ?? {};
    for (const [id, truth] of seen) {
      const stands = !withdrawn.has(id) && (truth.kind === 'away' || truth.kind === 'need');
      const taken = of(id).filter(({ kind }) => kind !== 'unclear');
      if (stands ? this.agrees(taken, truth) : taken.length === 0 || !withdrawn.has(id)) continue;
      if (!organiser.answerQuestion(id)) return;
      for (const { id: remark } of taken) await desk.tellPlanner({ do: 'ignore', remark, ignored: true });
      if (stands && truth.kind === 'away') {
        const person = Object.keys(people).find((key) => people[key] === truth.speaker) ?? truth.speaker;
        const spans = [{ start: instantAt(truth.start), end: instantAt(truth.end) }];
        await desk.tellPlanner({ do: 'state', remark: { kind: 'away', person, spans } });
      }
      if (stands && truth.kind === 'need') {
        const sessions = items.filter((item) => item.id.endsWith(` ${truth.session}`)).map((item) => item.id);
        await desk.tellPlanner({ do: 'state', remark: { kind: 'need', sessions, feature: truth.feature } });
      }
    }
  }

  /** Does Radar's reading of a mail rule out the same sessions' times, or ask for the same thing? */
  agrees(taken: Remark[], truth: Truth): boolean {
    if (truth.kind === 'need')
      return taken.some(
        (one) =>
          one.kind === 'need' &&
          one.feature === truth.feature &&
          one.sessions.some((id) => id.endsWith(` ${truth.session}`)),
      );
    if (truth.kind !== 'away') return taken.length === 0;
    const spans = taken.flatMap((one) => (one.kind === 'away' ? one.spans : []));
    return this.crisis.programme.every(
      ({ start, end }) =>
        (truth.start < end && start < truth.end) ===
        spans.some((span) => span.start < instantAt(end) && instantAt(start) < span.end),
    );
  }

  /** Of the mails that give an absence or a need which stands, how many Radar read right by itself, and how many it doubted. */
  async heard(): Promise<{ mails: number; right: number; doubted: number; invented: number }> {
    const [remarks, { withdrawn }] = [await this.remarksByMail(), factsOf(this.crisis, this.crisis.mails)];
    const tally = { mails: 0, right: 0, doubted: 0, invented: 0 };
    for (const { id, truth } of this.crisis.mails) {
      const all = remarks.flatMap(({ mail, remark }) => (mail === id ? remark : []));
      const taken = all.filter(({ kind }) => kind !== 'unclear');
      const stands = !withdrawn.has(id) && (truth.kind === 'away' || truth.kind === 'need');
      tally.mails += Number(stands);
      tally.right += Number(stands && this.agrees(taken, truth));
      tally.doubted += Number(stands && taken.length < all.length);
      tally.invented += Number(!stands && taken.length > 0);
    }
    return tally;
  }

  private async approvePlan(): Promise<void> {
    const { desk, organiser } = this;
    const plan = await desk.plan();
    const question = (await desk.space.read.questions.list()).find(
      ({ taskId, planId }) => planId && taskId === plan?.task.id,
    );
    const moves = plan?.replan.board?.items.filter(isMoved).length ?? 0;
    if (question && organiser.approvePlan(moves)) await desk.write((tx) => answer(tx, question.id, 'yes'));
  }

  private async typeCorrections(share: number): Promise<void> {
    const { crisis, seen } = this;
    const known = crisis.mails.flatMap(({ id }) => (seen.has(id) ? { id, truth: seen.get(id) as Truth } : []));
    const [wanted, register] = [factsOf(crisis, known).register, await this.desk.register()];
    for (const { truth } of known) {
      if (truth.kind !== 'correction' || this.typedFor.has(truth.speaker + truth.field) || !this.within(share))
        continue;
      const [value = '', now] = [wanted, register].map(
        (rows) => rows.find(({ name }) => name === truth.speaker)?.[truth.field],
      );
      const typed = value.toLowerCase() !== now?.toLowerCase() && this.organiser.editRow({ ...truth, value });
      this.typedFor.add(truth.speaker + truth.field);
      if (typed) this.typed.push(typed);
    }
  }

  /** The lines on the new schedule count as one. A line that they have no time to check stays. */
  private async checkBriefing(): Promise<string[]> {
    const { desk, organiser } = this;
    const [briefing]: (Briefing | undefined)[] = await desk.space.read.briefings.list();
    const edit = (change: Edit): Promise<void> =>
      requestOfBriefer(desk.space, { do: 'edit', id: briefing?.id ?? '', edit: change });
    const kept = new Set<string>();
    const leftOut = new Map<string, string>();
    for (const { id, source, leftOut: isOut } of briefing ? linesOf(briefing) : []) {
      const about = source.kind === 'mail' ? await desk.mailOf(source.id) : PLAN_LINE;
      if (!about || kept.has(about)) continue;
      if (isOut) leftOut.set(about, id);
      else if (organiser.answerLine(about) === 'strike') await edit({ line: id, keep: false });
      else kept.add(about);
    }
    for (const about of [PLAN_LINE, ...this.seen.keys()]) {
      if (kept.has(about) || !organiser.wants(about) || !organiser.editLine(about)) continue;
      kept.add(about);
      const line = leftOut.get(about);
      if (line) await edit({ line, keep: true });
    }
    return [...kept];
  }
}
