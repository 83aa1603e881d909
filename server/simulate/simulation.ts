import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { Policy } from '../../core/policy.ts';
import { type Instant, latest } from '../../core/time/instant.ts';
import { lookForChanges } from '../attend.ts';
import { type LocalOrganisation, loadLocalConnector, loadSpecialists } from '../built-ins.ts';
import { inlineReader } from '../intake/read-mail.ts';
import { createLog } from '../log.ts';
import { installPlugIn } from '../plugin-host/install.ts';
import { applyPolicy } from '../policy/apply.ts';
import { Radar, type RadarOptions } from '../radar.ts';
import { saveRules } from '../rules/editing.ts';
import type { Space } from '../space.ts';
import type { Scenario } from './scenario.ts';

/** Radars that go on setting each other off would otherwise never end. */
const MOST_ROUNDS = 100;

/** The real server on a throw-away store, with a clock and a world of its own. */
export class Simulation {
  private seenRevision = -1;

  private constructor(
    readonly world: LocalOrganisation,
    public radar: Radar,
    private readonly options: RadarOptions,
    private readonly time: { now: Instant },
    private readonly folder: string,
    private readonly faults: string[],
  ) {}

  static async open(
    scenario: Scenario,
    overrides: Partial<RadarOptions> = {},
    plugIns: string[] = [],
  ): Promise<Simulation> {
    const faults: string[] = [];
    const time = { now: scenario.start };
    const clock = (): Instant => time.now;
    const { LocalOrganisation } = await loadLocalConnector();
    const { people, rooms, organisation } = scenario;
    const world = new LocalOrganisation(
      { people, rooms: rooms.map(({ calendar, ...room }) => room), domains: organisation.domains },
      clock,
    );
    for (const { email, calendar } of [...people, ...rooms]) {
      for (const event of calendar) world.calendars.add(email, event);
    }
    const folder = await mkdtemp(join(tmpdir(), 'radar-simulation-'));
    const options: RadarOptions = {
      location: { file: join(folder, 'radar.sqlite'), throwAway: true },
      clock,
      reader: inlineReader,
      specialists: await loadSpecialists(),
      plugIns: {
        folder: join(folder, 'plug-ins'),
        showOutput: true,
        onFault: (name, { message, detail }) => faults.push(`${name}: ${message} ${detail ?? ''}`.trim()),
      },
      connect: ({ email }) => world.connectorFor(email),
      log: createLog(),
      grace: 0,
      ...overrides,
    };
    const radar = await Radar.open(options);
    for (const { email, name, timeZone, settings } of people.filter((person) => person.radar)) {
      await radar.store.users.enrol({ email, name, timeZone, aliases: [] }, settings);
    }
    const simulation = new Simulation(world, radar, options, time, folder, faults);
    try {
      for (const source of plugIns) await installPlugIn({ radar, actor: 'scenario' }, source, 'all');
      await simulation.setPolicy(organisation.policy);
      await radar.resume();
      for (const { email, rules } of people.filter((person) => person.rules.trim()))
        await (await simulation.spaceOf(email)).write((tx) => saveRules(tx, rules));
      await simulation.settle();
    } catch (error) {
      await simulation.close();
      throw error;
    }
    return simulation;
  }

  get now(): Instant {
    return this.time.now;
  }

  async spaceOf(email: string): Promise<Space> {
    const user = await this.radar.store.users.byEmail(email);
    if (!user) throw new Refusal('invalid', `${email} does not have "radar": true.`);
    return this.radar.space(user.id);
  }

  async setPolicy(policy: Policy): Promise<void> {
    await applyPolicy({ radar: this.radar, actor: 'scenario' }, policy);
  }

  /** Runs everything that can run now, until the world stops changing. */
  async settle(): Promise<void> {
    for (let round = 0; round < MOST_ROUNDS; round += 1) {
      await this.radar.runner.settle();
      if (this.faults.length > 0) throw new Error(this.faults[0]);
      if (this.seenRevision === this.world.state.revision) return;
      this.seenRevision = this.world.state.revision;
      for (const { id } of await this.radar.store.users.all()) await this.radar.space(id).write(lookForChanges);
    }
    throw new Error(`The mailboxes were still changing after ${MOST_ROUNDS} rounds.`);
  }

  /** Moves the clock from timer to timer. */
  async runUntil(end: Instant): Promise<void> {
    for (
      let next = await this.radar.store.agenda.nextAt();
      next && next <= end;
      next = await this.radar.store.agenda.nextAt()
    ) {
      this.time.now = latest(this.now, next);
      await this.settle();
    }
    this.time.now = end;
  }

  async restart(overrides: Partial<RadarOptions> = {}): Promise<void> {
    await this.radar.close();
    this.radar = await Radar.open({ ...this.options, ...overrides });
    await this.radar.resume();
  }

  async close(): Promise<void> {
    await this.radar.close();
    await rm(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
