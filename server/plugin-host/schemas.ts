import { z } from 'zod';
import type { SchemaField } from '../../core/api/plug-ins.ts';
import type { Contents } from '../../core/task.ts';

// A plug-in's schemas cross as JSON Schema. The server checks values against them, and the pages draw them.

/** A plug-in's patterns could take the server's thread for ever, so they run in its own process alone. */
function withoutPatterns(schema: Contents): Contents {
  const isPattern = (key: string, value: unknown): boolean =>
    key === 'patternProperties' || (key === 'pattern' && typeof value === 'string');
  return JSON.parse(JSON.stringify(schema), (key, value) => (isPattern(key, value) ? undefined : value));
}

const property = z.object({
  title: z.string().max(100),
  description: z.string().max(300).optional(),
  type: z.enum(['string', 'number', 'integer', 'boolean', 'array']),
  items: z.object({ type: z.literal('string') }).optional(),
  format: z.string().optional(),
  enum: z.array(z.string()).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  readOnly: z.boolean().default(false),
  default: z.unknown().optional(),
});
type Property = z.infer<typeof property>;

const objectSchema = z.object({
  type: z.literal('object', 'Must be a z.object'),
  properties: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
  required: z.array(z.string()).default([]),
});

const FORMATS = new Map<unknown, SchemaField['kind']>([
  ['email', 'email'],
  ['date', 'date'],
  ['date-time', 'instant'],
]);

function kindOf({ type, format, enum: choices }: Property): SchemaField['kind'] {
  if (type === 'string') return choices ? 'choice' : (FORMATS.get(format) ?? 'text');
  return type === 'array' ? 'list' : type;
}

function readFields(json: Contents): SchemaField[] {
  const { properties, required } = objectSchema.parse(json);
  return Object.entries(properties).flatMap(([name, given]) => {
    if (given.title === undefined) return [];
    const { data } = property.safeParse(given);
    if (!data || (data.type === 'array' && !data.items))
      throw new Error(`"${name}" has a title, but is no text, number, boolean, choice or list of texts.`);
    const { title: label, description: hint, minimum: min, maximum: max, readOnly } = data;
    const drawn = { kind: kindOf(data), choices: data.enum, initial: data.default, required: required.includes(name) };
    return { name, label, hint, min, max, readOnly, ...drawn };
  });
}

const FIELDS = z.registry<{ fields: SchemaField[] }>();

/** It fails on a schema that is no object, or has a titled field that no page can draw. */
export function schemaFrom(json: Contents): z.ZodType<Contents> {
  const schema = z.fromJSONSchema(withoutPatterns(json), { registry: z.registry() }) as z.ZodType<Contents>;
  FIELDS.add(schema, { fields: readFields(json) });
  return schema;
}

/** The fields that have a title, in their order. */
export const fieldsOf = (schema: z.ZodType): SchemaField[] => FIELDS.get(schema)?.fields ?? [];
