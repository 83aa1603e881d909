import { z } from 'zod';
import { capabilitySchema } from '../capabilities.ts';
import { contentsSchema } from '../task.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

/** `away` is a plug-in whose process has crashed or hung, and is being started again. */
const standing = z.enum(['on', 'away', 'off', 'needs-setup', 'not-allowed', 'removed']);
export type Standing = z.infer<typeof standing>;

/** One field of a plug-in's schema, as a page draws it. */
const field = z.object({
  name: z.string(),
  label: z.string(),
  hint: z.string().optional(),
  kind: z.enum(['text', 'email', 'date', 'instant', 'number', 'integer', 'boolean', 'choice', 'list']),
  choices: z.array(z.string()).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  required: z.boolean(),
  readOnly: z.boolean(),
  initial: z.unknown().optional(),
});
export type SchemaField = z.infer<typeof field>;

const specialist = z.object({
  name: z.string(),
  title: z.string(),
  about: z.string(),
  standing,
  taskTypes: z.array(z.string()),
  /** Absent for Radar's own. */
  plugIn: z
    .object({
      capabilities: z.array(capabilitySchema),
      settingFields: z.array(field),
      settings: contentsSchema,
      taskFields: z.array(field),
    })
    .optional(),
});
export type SpecialistView = z.infer<typeof specialist>;

/** A type of task, and who can take it. `picked` gets its new tasks. */
const served = z.object({
  type: z.string(),
  picked: z.string(),
  among: z.array(z.object({ name: z.string(), title: z.string() })),
  /** How many of its tasks wait for a specialist that is gone or off. A pick hands them over. */
  stranded: z.int(),
});
export type ServedType = z.infer<typeof served>;

const switching = z.strictObject({
  on: z.boolean(),
  settings: contentsSchema.optional(),
  /** The capabilities that the user was shown. To switch a plug-in on, they must cover all that it declares. */
  agreed: z.array(capabilitySchema).optional(),
});
export type Switching = z.infer<typeof switching>;

/** What a plug-in's package.json says of it. */
const manifest = z.object({
  name: z.string(),
  title: z.string(),
  about: z.string(),
  package: z.string(),
  version: z.string(),
  capabilities: z.array(capabilitySchema),
});
export type Manifest = z.infer<typeof manifest>;

const health = z.object({
  state: z.enum(['running', 'down', 'stopped']),
  pid: z.int().optional(),
  /** Since the server started, or the plug-in was installed. */
  restarts: z.int(),
  /** The last thing that went wrong. It never holds a user's text. */
  fault: z.object({ at: instantSchema, text: z.string() }).optional(),
});
export type PlugInHealth = z.infer<typeof health>;

const installed = manifest.extend({
  source: z.string(),
  installedAt: instantSchema,
  taskTypes: z.array(z.string()),
  health,
});
export type InstalledView = z.infer<typeof installed>;

const source = z.string().trim().min(1).max(1000);

export const specialistRoutes = {
  'GET /specialists': {
    summary: 'The specialists and plug-ins as they stand for the user, and who serves each type',
    reply: z.object({ specialists: z.array(specialist), types: z.array(served) }),
  },
  'PUT /specialists/:id': {
    summary: 'Switch a specialist on or off, and set its own settings',
    body: switching,
    reply: z.object({}),
  },
  'PUT /task-types/:id/specialist': {
    summary: 'Pick who serves a type of task',
    body: z.strictObject({ name: z.string() }),
    reply: z.object({}),
  },
} as const satisfies RouteTable;

export const plugInRoutes = {
  'GET /admin/plug-ins': {
    summary: 'The installed plug-ins and their health',
    reply: z.object({ plugIns: z.array(installed) }),
  },
  'POST /admin/plug-ins/preview': {
    summary: 'What a package or a folder on the server declares. None of its code runs',
    body: z.strictObject({ source }),
    reply: z.object({ manifest, replaces: manifest.optional() }),
  },
  'POST /admin/plug-ins': {
    summary: 'Install or upgrade a plug-in, if it declares no more than is granted',
    body: z.strictObject({ source, grant: z.array(capabilitySchema) }),
    reply: manifest,
  },
  'DELETE /admin/plug-ins/:id': { summary: 'Remove a plug-in. Its tasks hibernate', reply: z.object({}) },
} as const satisfies RouteTable;
