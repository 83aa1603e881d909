import type { z } from 'zod';
import { Refusal } from './errors.ts';

/** The parsed value, or a refusal that names each wrong field. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join('.')}: ${message}` : message,
  );
  throw new Refusal('invalid', faults.slice(0, 5).join('; '));
}
