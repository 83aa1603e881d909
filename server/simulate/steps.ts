import { z } from 'zod';
import { ACTION_KINDS } from '../../core/autonomy.ts';
import { keptWishSchema } from '../../core/briefing.ts';
import { REFUSE } from '../../core/dialog.ts';
import { Refusal } from '../../core/errors.ts';
import { policySchema } from '../../core/policy.ts';
import { later } from '../../core/time/instant.ts';
import { validate } from '../../core/validate.ts';
import { makeBriefing } from '../briefings/requests.ts';
import { answer } from '../dialog/answer.ts';
import { latestUndoable } from '../history/cost.ts';
import { transform } from '../history/transform.ts';
import type { Simulation } from './simulation.ts';
import { address, addressList, calendarEvent, duration, moment } from './values.ts';

/** A checked step, ready to be played. */
export interface Step {
  play(simulation: Simulation): Promise<unknown> | unknown;
  /** The label of the report to print after it. */
  report?: string;
}

const step = <Schema extends z.ZodType>(
  schema: Schema,
  play: (simulation: Simulation, value: z.output<Schema>) => unknown,
) => schema.transform((value): Step => ({ play: (simulation) => play(simulation, value) }));

const mail = z.strictObject({
  from: address,
  to: addressList,
  cc: addressList.default([]),
  subject: z.string().default(''),
  text: z.string().optional(),
  html: z.string().optional(),
  headers: z.record(z.string(), z.string()).default({}),
  ics: z.string().optional(),
  id: z.string().optional(),
  inReplyTo: z.string().optional(),
});

const closure = z.strictObject({
  building: z.string().optional(),
  rooms: addressList.default([]),
  from: moment,
  until: moment,
});

const fault = z.strictObject({
  action: z.enum(ACTION_KINDS),
  how: z.enum(['error', 'timeout']),
  times: z.int().min(0).default(1),
});

const MOST_ANSWERS = 200;

async function answerQuestions(simulation: Simulation, user: string, word: 'yes' | 'no' | 'yes-to-all'): Promise<void> {
  for (let given = 0; given < MOST_ANSWERS; given += 1) {
    const space = await simulation.spaceOf(user);
    const [oldest] = await space.read.questions.list();
    if (!oldest) return;
    await space.write((tx) => answer(tx, oldest.id, word === 'no' ? REFUSE : (oldest.choices[0]?.id ?? REFUSE)));
    if (word !== 'yes-to-all') return;
    await simulation.settle();
  }
  throw new Error(`${user} still has questions after ${MOST_ANSWERS} answers.`);
}

/** To add a kind of step, add it here. */
const STEPS: Record<string, z.ZodType<Step>> = {
  mail: step(mail, ({ world }, letter) => world.mail.post(letter)),
  reply: step(z.strictObject({ from: address, text: z.string() }), ({ world }, { from, text }) =>
    world.mail.replyToAll(from, text),
  ),
  wait: step(duration, (simulation, pause) => simulation.runUntil(later(simulation.now, pause))),
  answer: step(z.strictObject({ user: address, with: z.enum(['yes', 'no', 'yes-to-all']) }), (simulation, given) =>
    answerQuestions(simulation, given.user, given.with),
  ),
  event: step(calendarEvent.extend({ owner: address }), ({ world }, { owner, ...event }) =>
    world.calendars.add(owner, event),
  ),
  closeRooms: step(closure, ({ world }, { building, rooms, from, until }) => {
    const inBuilding = world.cast.rooms
      .filter((room) => building && room.building === building)
      .map(({ email }) => email);
    world.calendars.closeRooms([...rooms, ...inBuilding], { start: from, end: until });
  }),
  brief: step(z.looseObject({ user: address }), async (simulation, { user, ...wish }) =>
    makeBriefing(await simulation.spaceOf(user), validate(keptWishSchema, wish)),
  ),
  policy: step(policySchema, (simulation, policy) => simulation.setPolicy(policy)),
  fail: step(fault, ({ world }, { action, how, times }) => world.faults.plan(action, how, times)),
  undo: step(z.strictObject({ user: address }), async (simulation, { user }) => {
    const space = await simulation.spaceOf(user);
    const priced = await latestUndoable(space);
    if (priced) await transform(space, priced.located.segment.id, { how: 'undo', seal: priced.seal, weeks: 0 });
  }),
  restart: step(z.literal(true), (simulation) => simulation.restart()),
  report: z.string().transform((report) => ({ report, play: () => {} })),
};

export function stepSchema(value: unknown): Step {
  const [name, ...others] = Object.keys(validate(z.record(z.string(), z.unknown()), value));
  if (name === undefined || others.length > 0) throw new Refusal('invalid', 'A step has exactly one key.');
  const schema = Object.hasOwn(STEPS, name) && STEPS[name];
  if (!schema)
    throw new Refusal('invalid', `The step "${name}" is not supported. These are: ${Object.keys(STEPS).join(', ')}.`);
  return validate(z.object({ [name]: schema }), value)[name] as Step;
}
