import { randomUUID } from 'node:crypto';
import { stringify } from 'csv-stringify/sync';
import { cell, type Row } from '../../core/register.ts';
import { PLAN, type Replan, type ReplanRequest, replanSchema } from '../../core/replan.ts';
import type { Task } from '../../core/task.ts';
import { toInstant } from '../../core/time/instant.ts';
import { storageIn } from '../../server/cli/storage.ts';
import { requestOfPlanner } from '../../server/http/routes/replans.ts';
import { addRegister, ownFolderOf, REGISTERS, registersOf } from '../../server/registers/registers.ts';
import { parseScenario } from '../../server/simulate/scenario.ts';
import { Simulation } from '../../server/simulate/simulation.ts';
import type { Space, Transaction } from '../../server/space.ts';
import type { Crisis, Placement, Speaker, Time } from '../users/crisis.ts';

export const instantAt = (time: Time): string => toInstant(`${time}Z`);

const NAMES = { programme: 'Programme', register: 'Speaker list' };

/** The organiser's Radar: the real server, model and solver, on a simulated mailbox and clock. */
export class Desk {
  /** The crisis's id of each mail, by Message-ID. */
  private readonly ids = new Map<string, string>();

  private constructor(
    private readonly simulation: Simulation,
    readonly space: Space,
  ) {}

  static async open(crisis: Crisis, start: Time, folder: string): Promise<Desk> {
    const { organiser, rooms, mails, past, closure } = crisis;
    const senders = new Map([closure, ...mails, ...past.mails].map(({ from }) => [from.address, from.name]));
    const scenario = parseScenario({
      start: instantAt(start),
      organisation: { domains: [organiser.address.split('@')[1]] },
      people: [
        { email: organiser.address, name: organiser.name, radar: true },
        ...[...senders].map(([email, name]) => ({ email, name })),
      ],
      rooms: rooms.map(({ address, ...room }) => ({ email: address, ...room })),
      steps: [],
    });
    const simulation = await Simulation.open(scenario, { storage: storageIn(folder) });
    return new Desk(simulation, await simulation.spaceOf(organiser.address));
  }

  /** Puts this year's files in place, and lets its mail arrive. */
  async receive({ programme, register, closure, mails, organiser }: Crisis): Promise<void> {
    const { simulation, space } = this;
    await simulation.runUntil(instantAt(closure.receivedAt));
    const sessions = programme.map(({ id, title, speakers, start, end, room, attendance, needs }) => ({
      ...{ id, title, speakers: speakers.join('|') },
      ...{ start, end, room, attendance, needs: needs.join('|') },
    }));
    for (const [name, rows] of [
      [NAMES.programme, sessions],
      [NAMES.register, register],
    ] as const) {
      const path = `${ownFolderOf(space)}/${name}.csv`;
      space.radar.storage?.write(path, stringify(rows, { header: true }));
      if (!(await space.read.memory.get(REGISTERS)).some((one) => one.name === name))
        await addRegister(space, { name, path });
    }
    for (const { id, from, subject, body, inReplyTo, receivedAt } of [closure, ...mails]) {
      await simulation.runUntil(instantAt(receivedAt));
      const headers = { 'Message-ID': `<${randomUUID()}@crisis.example>` };
      this.ids.set(headers['Message-ID'], id);
      simulation.world.mail.post({
        id,
        inReplyTo,
        from: from.address,
        to: [organiser.address],
        subject,
        text: body,
        headers,
      });
    }
    await simulation.settle();
  }

  async write(change: (tx: Transaction) => Promise<unknown>): Promise<void> {
    await this.space.write(change);
    await this.simulation.settle();
  }

  /** The crisis's id of a mail that Radar holds. */
  async mailOf(id?: string | null): Promise<string | undefined> {
    return this.ids.get((id && (await this.space.read.mail.get(id))?.messageId) || '');
  }

  async plan(): Promise<{ task: Task; replan: Replan } | undefined> {
    const [task] = await this.space.read.tasks.list({ show: 'open', type: PLAN });
    return task && { task, replan: replanSchema.parse(task.contents) };
  }

  async tellPlanner(request: ReplanRequest): Promise<void> {
    const plan = await this.plan();
    if (plan) await this.write((tx) => requestOfPlanner(tx, plan.task.id, request));
  }

  private async rows(name: string): Promise<Row[]> {
    return (await registersOf(this.space)).find((register) => register.name === name)?.rows ?? [];
  }

  async schedule(): Promise<Placement[]> {
    return (await this.rows(NAMES.programme)).map((row) => ({
      id: cell(row, 'id'),
      room: cell(row, 'room'),
      start: cell(row, 'start'),
    }));
  }

  register(): Promise<Speaker[]> {
    return this.rows(NAMES.register) as Promise<Speaker[]>;
  }

  close(): Promise<void> {
    return this.simulation.close();
  }
}
