import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { messageOf, Refusal } from '../../core/errors.ts';
import { policySchema } from '../../core/policy.ts';
import { hoursSchema, settingsSchema } from '../../core/settings.ts';
import { zoneSchema } from '../../core/time/local-time.ts';
import { validate } from '../../core/validate.ts';
import { readTextFile } from '../text-file.ts';
import { type Step, stepSchema } from './steps.ts';
import { address, calendarEvent, moment } from './values.ts';

const person = z.strictObject({
  email: address,
  name: z.string().optional(),
  timeZone: zoneSchema.default('UTC'),
  radar: z.boolean().default(false),
  manager: address.optional(),
  workingHours: hoursSchema.optional(),
  calendar: z.array(calendarEvent).default([]),
  settings: settingsSchema.prefault({}),
  rules: z.string().default(''),
});

const room = z.strictObject({
  email: address,
  name: z.string(),
  building: z.string().optional(),
  floor: z.int().optional(),
  capacity: z.int().positive().optional(),
  features: z.array(z.string()).optional(),
  calendar: z.array(calendarEvent).default([]),
});

const scenarioSchema = z.object({
  start: moment,
  organisation: z.strictObject({ domains: z.array(z.string().toLowerCase()), policy: policySchema.prefault({}) }),
  people: z.array(person).min(1),
  rooms: z.array(room).default([]),
  steps: z.array(z.unknown()),
});

export type Scenario = Omit<z.infer<typeof scenarioSchema>, 'steps'> & { steps: Step[] };

export function parseScenario(value: unknown): Scenario {
  const { steps, ...world } = validate(scenarioSchema, value);
  const parseStep = (step: unknown, index: number): Step => {
    try {
      return stepSchema(step);
    } catch (error) {
      throw new Refusal('invalid', `step ${index + 1}: ${messageOf(error)}`);
    }
  };
  return { ...world, steps: steps.map(parseStep) };
}

/** JSON or YAML, of which JSON is a part. */
export async function readScenario(path: string): Promise<Scenario> {
  const value = parseYaml(await readTextFile(path));
  if (value === null) throw new Refusal('invalid', 'The file is empty.');
  return parseScenario(value);
}
