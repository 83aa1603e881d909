import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, HOUR, type Instant, later, MINUTE } from '../../core/time/instant.ts';
import { startTenant, type TestTenant } from '../../testing/stand-in/connected.ts';
import { Random } from '../random.ts';
import { CAN_FILL_DISK, type Database, type DatabaseName, openDatabase } from './database.ts';
import { type Errand, type ErrandKind, Errands, MEETINGS, POISONS, wordIn } from './errands.ts';
import { type Evidence, isUnderWay, type Shown, shownBy } from './judge.ts';
import { Server, Unanswered } from './server.ts';
import { Time } from './time.ts';
import { User } from './user.ts';
import { CALLS, type CallKind, type Mishap, Wire } from './wire.ts';

export interface Trial {
  database: DatabaseName;
  kills: number;
  seed: number;
}

export interface Outcome {
  evidence: Evidence;
  /** How often each fault really struck, by names such as `timeout after send`. */
  struck: Map<string, number>;
  /** What went wrong in the course of the run, such as a server that did not recover by itself. */
  lapses: string[];
  log: string;
}

const SETTINGS = { threshold: 'always', learning: false, autonomy: { draft: 'ask', label: 'auto', todo: 'auto' } };
/** Longer than Radar's first pause before it tries a call again, so that a run need not wait for it. */
const A_WHILE = 4 * MINUTE;
/** Longer than that pause, so that a send which is repeated without a look goes twice. */
const SENT_ITEMS_LAG = 10 * MINUTE;
/** The seconds that Radar has to get over a fault. Only a failing run waits for as long. */
const PATIENCE = 150;
/** The rounds, of some minutes each, that Radar has to finish its work once the faults have ended. */
const MOST_ROUNDS = 80;
const MOST_TRIES = 5;
/** The faults other than kills and timeouts come once in so many lives. */
const LIVES_BETWEEN = 25;

/** A run stops at so many failures to recover, since each takes long. */
const MOST_LAPSES = 2;
/** For a life that waits for a call. */
const LONGEST_LIFE = 20_000;
/** The errands that lead to each call. */
const CAUSES: Record<CallKind, ErrandKind[]> = {
  draft: ['offer'],
  send: ['offer'],
  hold: ['offer'],
  book: ['book'],
  move: ['move'],
  cancel: ['cancel'],
  respond: ['decline', 'counter'],
  label: ['request'],
  todo: ['request'],
};

const UNFETCHABLE = 'a message that Graph cannot give';

const ignoreUnanswered = (error: unknown): undefined => {
  if (!(error instanceof Unanswered)) throw error;
};

class Run {
  private readonly struck = new Map<string, number>();
  private readonly lapses: string[] = [];
  private readonly random: Random;
  private readonly errands: Errands;
  private readonly wire: Wire;
  private readonly user: User;
  private readonly calls = new Map<CallKind, number>();
  /** The call at which this life is to end. */
  private aim?: CallKind;
  /** When each mail went into the outbox. */
  private readonly posted = new Map<() => void, Instant>();
  private meetings = 0;

  constructor(
    seed: number,
    private readonly tenant: TestTenant,
    private readonly mailbox: Evidence['mailbox'],
    private readonly time: Time,
    private readonly server: Server,
    private readonly database: Database,
  ) {
    this.random = new Random(`faults/${seed}`);
    this.errands = new Errands(tenant, mailbox, time, new Random(`errands/${seed}`));
    this.user = new User(server, this.errands.all, new Random(`user/${seed}`), (word) => {
      tenant.graph.flushOutbox();
      return mailbox.in('sentitems').some(({ message }) => wordIn(message.subject) === word);
    });
    this.wire = new Wire(tenant.standIn, mailbox);
    this.wire.mishapFor = (kind) => this.mishapFor(kind);
    this.wire.hasLeave = ({ kind, word }) => this.user.ledger.leave.has(`${word} ${kind === 'draft' ? 'send' : kind}`);
    // Sent Items lags, as Microsoft says it may.
    tenant.graph.faults.slowSending = true;
  }

  async play(kills: number): Promise<Outcome> {
    await this.server.start();
    await this.server.call('PUT /settings', { body: SETTINGS });
    for (const kind of [...MEETINGS, 'book', 'offer', 'offer', 'move', 'cancel', 'request'] as const)
      this.errands.add(kind);
    this.errands.add('offer', true);
    for (let life = 0; life < kills; life += 1) {
      if (life % LIVES_BETWEEN === 1) await this.otherFaults();
      await this.live(life);
    }
    await this.server.start();
    this.user.meddles = false;
    await this.rest();
    await this.meetRemainingCalls();
    const shown = await this.settled();

    const { errands, wire, user, mailbox, struck, lapses, server } = this;
    if (server.deaths > 0) lapses.push(`The server ended by itself ${server.deaths} times.`);
    const outside = { errands: errands.all, deeds: wire.deeds, ledger: user.ledger, mailbox };
    return { evidence: { ...shown, ...outside }, struck, lapses, log: server.log };
  }

  /** A timer may start a plan just as the last round ends. Only one that outlasts another rest is stuck. */
  private async settled(): Promise<Shown> {
    const shown = await shownBy(this.server);
    if (!shown.plans.some(isUnderWay)) return shown;
    await this.rest();
    return shownBy(this.server);
  }

  /** On a slow machine the user can close a task before Radar has made its call, which then has met no timeout. */
  private async meetRemainingCalls(): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries += 1) {
      const remaining = CALLS.filter((kind) => this.count(`timeout after ${kind}`) === 0);
      if (remaining.length === 0) return;
      for (const kind of remaining) this.errands.add(this.random.pick(CAUSES[kind]));
      await this.rest();
    }
  }

  private note(fault: string): void {
    this.struck.set(fault, this.count(fault) + 1);
  }

  private count(fault: string): number {
    return this.struck.get(fault) ?? 0;
  }

  /** Of every eight calls of a kind, the first times out before Graph acts and the second after. */
  private mishapFor(kind: CallKind): Mishap | undefined {
    if (this.aim === kind) {
      this.aim = undefined;
      const when = this.count(`kill after ${kind}`) > this.count(`kill before ${kind}`) ? 'before' : 'after';
      return { when, strike: () => this.kill(`kill ${when} ${kind}`).then(() => 'broken') };
    }
    const number = this.calls.get(kind) ?? 0;
    this.calls.set(kind, number + 1);
    const when = (['before', 'after'] as const)[number % 8];
    const strike = async (): ReturnType<Mishap['strike']> => {
      this.note(`timeout ${when} ${kind}`);
      return this.random.pick(['504', 'broken'] as const);
    };
    return when && { when, strike };
  }

  private async kill(fault: string): Promise<void> {
    if (this.server.pid) this.note(fault);
    await this.server.kill();
  }

  private passTime(milliseconds: number): void {
    const { outbox } = this.tenant.graph;
    for (const send of outbox) if (!this.posted.has(send)) this.posted.set(send, this.time.clock());
    const sentBy = later(this.time.clock(), milliseconds - SENT_ITEMS_LAG);
    while (outbox[0] && (this.posted.get(outbox[0]) ?? sentBy) <= sentBy) outbox.shift()?.();
    this.time.pass(milliseconds);
  }

  private addBusiness(): void {
    this.errands.add('request');
    const kind = MEETINGS[this.meetings++ % MEETINGS.length];
    if (kind) this.errands.add(kind, this.random.chance(0.15));
  }

  /** The user works until the condition holds. False if it did not in time. */
  private async work(seconds: number, until: () => unknown = () => false): Promise<boolean> {
    for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(200)) {
      if (await until()) return true;
      await this.user.round().catch(ignoreUnanswered);
    }
    return false;
  }

  /** One life ends at an outward call, at a random moment of its work, or as it starts. */
  private async live(life: number): Promise<void> {
    const { server, random } = this;
    if (!server.pid) {
      const starting = server.start();
      if (life % 20 === 19) return sleep(random.between(100, 2000)).then(() => this.kill('kill in start'));
      await starting;
    }
    const killsAt = (kind: CallKind): number => this.count(`kill before ${kind}`) + this.count(`kill after ${kind}`);
    [this.aim] = life % 2 === 0 ? random.shuffled(CALLS).sort((a, b) => killsAt(a) - killsAt(b)) : [];
    this.passTime(A_WHILE);
    if (this.aim) this.errands.add(random.pick(CAUSES[this.aim]));
    else this.addBusiness();
    const working = this.work(PATIENCE, () => !server.pid);
    const end = performance.now() + (this.aim ? LONGEST_LIFE : random.between(50, 2500));
    while (server.pid && performance.now() < end) await sleep(5);
    this.aim = undefined;
    const isBusy = this.wire.open > 0 || server.open > 0;
    await this.kill(isBusy ? 'kill at random, with a request open' : 'kill at random, between requests');
    await working;
  }

  private async isRead({ word }: Errand): Promise<boolean> {
    const found = await this.server.call('GET /messages', { query: `search=${word}` }).catch(ignoreUnanswered);
    return Boolean(found?.total);
  }

  private async expect(what: string, condition: () => Promise<boolean>): Promise<void> {
    if (await this.work(PATIENCE, condition)) return;
    this.lapses.push(`Radar did not ${what}.`);
    if (this.lapses.length >= MOST_LAPSES) throw new Error([...this.lapses, this.server.log.slice(-2000)].join('\n'));
  }

  /** With no restart to help it, Radar must read a mail that comes now. */
  private async expectRecovery(from: string, hurry = true): Promise<void> {
    const errand = this.errands.add('request');
    await this.expect(`read new mail after ${from}`, () => {
      if (hurry) this.passTime(5000);
      return this.isRead(errand);
    });
    this.note(from);
  }

  private async otherFaults(): Promise<void> {
    const { server, database, errands, time, random } = this;
    if (!server.pid) await server.start();

    const unfetchable = errands.add('unfetchable');
    this.wire.unfetchable = unfetchable.mail?.id;
    await this.expectRecovery(UNFETCHABLE);
    for (const kind of POISONS) {
      const errand = errands.add(kind);
      await this.expect(`get past an extractor's ${kind}`, () => this.isRead(errand));
      this.note(`an extractor's ${kind}`);
    }

    const outages = {
      'a full disk': CAN_FILL_DISK && (() => database.fillDisk(server.pid ?? -1)),
      'a database restart': database.crash,
    };
    for (const [fault, begin] of Object.entries(outages)) {
      if (!begin) continue;
      this.passTime(A_WHILE);
      this.addBusiness();
      await this.work(random.between(0.1, 0.8));
      const end = await begin();
      const isRefused = await server.call('PUT /settings', { body: SETTINGS }).then(
        () => false,
        () => true,
      );
      if (!isRefused) this.lapses.push(`A write was acknowledged during ${fault}.`);
      this.addBusiness();
      await this.work(1.2);
      await end();
      if (!server.pid) await server.start();
      await this.expectRecovery(fault);
    }

    for (const error of [random.between(HOUR, DAY), -random.between(HOUR, DAY)]) {
      this.addBusiness();
      time.skew(error);
      await this.expectRecovery(`the clock jumping ${error > 0 ? 'ahead' : 'back'}`, false);
    }
    time.skew(0);

    await this.expect(`tell of ${UNFETCHABLE}`, async () => {
      this.passTime(MINUTE);
      const { notices } = await server.call('GET /notices');
      return notices.filter(({ text }) => text.includes('could not be read')).length === this.count(UNFETCHABLE);
    });
    this.wire.unfetchable = undefined;
    await this.expect('fetch the message that it had set aside', () => {
      this.passTime(MINUTE);
      return this.isRead(unfetchable);
    });
  }

  /** Time passes until neither Radar nor the user has anything left to do. */
  private async rest(): Promise<void> {
    const { server, wire, user } = this;
    for (let [rounds, quiet] = [0, 0]; quiet < 3 && rounds < MOST_ROUNDS; rounds += 1) {
      const [deeds, changes] = [wire.deeds.length, user.ledger.acknowledged];
      this.passTime(2 * A_WHILE);
      const now = this.time.clock();
      await this.expect('read the mailbox', async () => ((await server.call('GET /status')).lastReadAt ?? '') >= now);
      const isBusy = (await user.round()) || (await server.call('GET /plans')).plans.length > 0;
      quiet = isBusy || wire.deeds.length > deeds || user.ledger.acknowledged > changes ? 0 : quiet + 1;
    }
  }
}

/** Runs a real server through faults, and gives what the world and the API then show. */
export async function runTrial({ database: name, kills, seed }: Trial): Promise<Outcome> {
  const time = new Time();
  const database = await openDatabase(name);
  const tenant = await startTenant(time.clock);
  const ada = tenant.addUser({ email: 'ada@corp.example', name: 'Ada Quill', timeZone: 'UTC' });
  // The token is good at any time that the server's clock may show.
  const token = await tenant.entra.apiToken(ada, { nbf: 0, exp: Date.parse(time.start) / 1000 + 365 * 86_400 });
  const server = new Server(tenant, time, token, database.url);
  try {
    return await new Run(seed, tenant, ada.mailbox, time, server, database).play(kills);
  } finally {
    await server.kill();
    await tenant.close();
    database.close();
  }
}
