import { Random } from '../random.ts';
import {
  after,
  type Crisis,
  type Facts,
  factsOf,
  type Placement,
  SESSION_MINUTES,
  type Session,
  type Speaker,
  suits,
} from './crisis.ts';
import type { Change, Mail, Truth } from './crisis-mail.ts';

/** In minutes. `approve` is for a task, a register change or a briefing line; `approveMove` for each move in a plan. */
const COSTS = { read: 0.5, answer: 0.5, approve: 0.5, approveMove: 0.25, editRow: 1.5, move: 2, editLine: 1 };
export type Action = keyof typeof COSTS;
/** The paper's two hours for a hundred sessions. */
export const budgetOf = ({ programme }: Crisis): number => 1.2 * programme.length;
/** The chance of a slip: `check` is waving through something wrong, and `type` is a slip of the hand. */
const SLIPS = { read: 0.04, readUnusual: 0.12, check: 0.1, type: 0.04 };
/** What a briefing line is about if it reports the new schedule. Any other is about a mail, by its id. */
export const PLAN = 'plan';

export interface Outcome {
  /** A session that is left out is unplaced. */
  schedule: Placement[];
  register: Speaker[];
  /** What each line is about. Wording is not judged. */
  briefing: string[];
}

const same = (a = '', b = ''): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();
const isAway = (facts: Facts, session: Session, start: string): boolean =>
  facts.away.some(
    (away) => session.speakers.includes(away.speaker) && away.start < after(start, SESSION_MINUTES) && start < away.end,
  );

function works(crisis: Crisis, facts: Facts, schedule: Placement[], session: Session, at: Placement): boolean {
  const room = crisis.rooms.find(({ name }) => name === at.room);
  if (!room || room.building === crisis.closedBuilding || !suits(room, session)) return false;
  if (!crisis.programme.some(({ start }) => start === at.start) || isAway(facts, session, at.start)) return false;
  const sharesSpeaker = (other: Placement): boolean =>
    facts.programme.some(
      ({ id, speakers }) => id === other.id && speakers.some((name) => session.speakers.includes(name)),
    );
  return !schedule.some(
    (other) => other.id !== session.id && other.start === at.start && (other.room === at.room || sharesSpeaker(other)),
  );
}

/** A made-up person. Every method costs time, and gives undefined, with nothing done, if too little is left. */
export class Organiser {
  readonly spent: Partial<Record<Action, number>> = {};

  constructor(
    private readonly crisis: Crisis,
    public left: number = budgetOf(crisis),
  ) {}

  read(mail: string): Truth | undefined {
    return this.spend('read') ? this.understand(mail) : undefined;
  }

  /** Whatever is asked about a mail, the answer is what they take it to say. */
  answerQuestion(mail: string): Truth | undefined {
    return this.spend('answer') ? this.understand(mail) : undefined;
  }

  /** A task of this kind is proposed for the mail. Having looked, they can say what it should have been. */
  answerTask(mail: string, kind: Truth['kind']): { accepted: boolean; meant?: Truth } | undefined {
    if (!this.spend('approve')) return undefined;
    if (this.mail(mail).truth.kind !== kind && this.slips('check', mail)) return { accepted: true };
    const meant = this.understand(mail);
    return { accepted: meant.kind === kind, meant };
  }

  /** They judge by this mail alone, even if a later one takes it back. Putting it right is a further `editRow`. */
  answerChange(mail: string, change: Change): { approved: boolean; instead?: Change } | undefined {
    if (!this.spend('approve')) return undefined;
    const { truth } = this.mail(mail);
    if (truth.kind !== 'correction') return { approved: this.slips('check', mail) };
    const right = truth.speaker === change.speaker && truth.field === change.field && same(truth.value, change.value);
    return right || this.slips('check', mail) ? { approved: true } : { approved: false, instead: truth };
  }

  /** They look over a plan and trust it. */
  approvePlan(moves: number): true | undefined {
    return this.spend('approveMove', moves) || undefined;
  }

  /** Striking a line is part of checking it. Adding one is an `editLine`. */
  answerLine(about: string): 'keep' | 'strike' | undefined {
    if (!this.spend('approve')) return undefined;
    return this.wants(about) || this.slips('check', `line/${about}`) ? 'keep' : 'strike';
  }

  /** The change as it was typed. */
  editRow({ speaker, field, value }: Change): Change | undefined {
    if (!this.spend('editRow')) return undefined;
    return { speaker, field, value: this.slips('type', speaker + field) ? value.slice(0, -1) : value };
  }

  /** The move as it was entered: now and then in the next room of the list. */
  move(to: Placement): Placement | undefined {
    if (!this.spend('move')) return undefined;
    const { rooms } = this.crisis;
    const next = rooms[rooms.findIndex(({ name }) => name === to.room) + 1];
    return next && this.slips('type', to.id + to.room + to.start) ? { ...to, room: next.name } : to;
  }

  editLine(about: string): string | undefined {
    return this.spend('editLine') ? about : undefined;
  }

  /** Whether they would brief it. Free, so ask only about the plan or a mail that they have looked at. */
  wants(about: string): boolean {
    return about === PLAN || this.crisis.hidden.newsworthy.includes(about);
  }

  private mail(id: string): Mail {
    const mail = [this.crisis.closure, ...this.crisis.mails].find((each) => each.id === id);
    if (!mail) throw new RangeError(`There is no mail ${id} in this crisis.`);
    return mail;
  }

  private understand(id: string): Truth {
    const { truth, unusual } = this.mail(id);
    const missed = truth.kind !== 'closure' && this.slips(unusual ? 'readUnusual' : 'read', id);
    return missed ? { kind: 'noise', topic: 'other' } : truth;
  }

  /** Drawn by the thing and not the turn, so that every way of working has the same luck. */
  private slips(kind: keyof typeof SLIPS, thing: string): boolean {
    return new Random(`organiser/${this.crisis.seed}/${kind}/${thing}`).chance(SLIPS[kind]);
  }

  private spend(action: Action, times = 1): boolean {
    const cost = COSTS[action] * times;
    if (cost > this.left) return false;
    this.left -= cost;
    this.spent[action] = (this.spent[action] ?? 0) + cost;
    return true;
  }
}

/**
 * The baseline. They skip newsletters and read in order for 35% of the time, move sessions until 70% has gone, edit
 * the register until 90%, and write the briefing; then they go round again with what is left. A session goes to the
 * smallest free room that suits, at its old time if possible, and no other session makes way for it.
 */
export function byHand(crisis: Crisis, budget = budgetOf(crisis)): Outcome & Pick<Organiser, 'spent'> {
  const organiser = new Organiser(crisis, budget);
  const unread = [crisis.closure, ...crisis.mails].filter(({ from }) => !from.address.startsWith('news@'));
  const read: Pick<Mail, 'id' | 'truth'>[] = [];
  const schedule = crisis.programme.map(({ id, room, start }) => ({ id, room, start }));
  const register = structuredClone(crisis.register);
  const briefing: string[] = [];
  const edited = new Set<string>();
  const slots = [...new Set(schedule.map(({ start }) => start))];
  const rooms = crisis.rooms.toSorted((a, b) => a.capacity - b.capacity);

  for (const limits of [
    { read: 0.35, move: 0.7, edit: 0.9 },
    { read: 1, move: 1, edit: 1 },
  ]) {
    const within = (share: number): boolean => budget - organiser.left < share * budget;
    for (const { id } of unread.slice(read.length)) {
      const truth = within(limits.read) && organiser.read(id);
      if (truth) read.push({ id, truth });
    }
    const facts = factsOf(crisis, read);
    for (const [index, session] of facts.programme.entries()) {
      const fits = (at?: Placement): boolean => !!at && works(crisis, facts, schedule, session, at);
      if (!within(limits.move) || fits(schedule[index])) continue;
      const to = [session.start, ...slots]
        .flatMap((start) => rooms.map(({ name }) => ({ id: session.id, room: name, start })))
        .find(fits);
      const entered = to && organiser.move(to);
      if (entered) schedule[index] = entered;
    }
    for (const { id, truth } of read) {
      if (truth.kind !== 'correction' || facts.withdrawn.has(id) || edited.has(id) || !within(limits.edit)) continue;
      const typed = organiser.editRow(truth);
      edited.add(id);
      for (const row of register) if (typed?.speaker === row.name) row[typed.field] = typed.value;
    }
    for (const about of [PLAN, ...read.map(({ id }) => id)])
      if (organiser.wants(about) && !briefing.includes(about) && organiser.editLine(about)) briefing.push(about);
  }
  return { schedule, register, briefing, spent: organiser.spent };
}

/**
 * Each from 0, for doing nothing or worse, to 1.
 * - Schedule: sessions mended less sessions broken, over those that the crisis broke. A new time costs 0.2 unless a
 *   speaker was away at the old one, and a new room for a sound session 0.05, so the best plan may fall short of 1.
 * - Register: cells put right less cells spoilt (a lost or added row counts too), over the cells that were wrong.
 * - Briefing: F1 of its lines against what the organiser wants the committee to hear. A repeat is a wrong line.
 */
export function score(crisis: Crisis, outcome: Outcome): Record<keyof Outcome, number> {
  const facts = factsOf(crisis, crisis.mails);
  const gain = (before: number, now: number, best: number): number =>
    best === before ? Number(now === best) : Math.max(0, (now - before) / (best - before));
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

  const sound = (session: Session): boolean => works(crisis, facts, crisis.programme, session, session);
  const worth = (session: Session): number => {
    const [at, twice] = outcome.schedule.filter(({ id }) => id === session.id);
    if (!at || twice || !works(crisis, facts, outcome.schedule, session, at)) return 0;
    if (at.start !== session.start) return isAway(facts, session, session.start) ? 1 : 0.8;
    return at.room !== session.room && sound(session) ? 0.95 : 1;
  };
  const wrongCells = (register: Speaker[]): number =>
    Math.max(0, register.length - facts.register.length) +
    sum(
      facts.register.map((right) => {
        const row = register.find(({ name }) => name === right.name);
        return (Object.keys(right) as (keyof Speaker)[]).filter((key) => !same(row?.[key], right[key])).length;
      }),
    );
  const wanted = [PLAN, ...crisis.hidden.newsworthy];
  const told = wanted.filter((about) => outcome.briefing.includes(about));
  return {
    schedule: gain(facts.programme.filter(sound).length, sum(facts.programme.map(worth)), facts.programme.length),
    register: gain(-wrongCells(crisis.register), -wrongCells(outcome.register), 0),
    briefing: (2 * told.length) / (wanted.length + outcome.briefing.length),
  };
}
