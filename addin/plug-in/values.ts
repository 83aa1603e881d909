import type { SchemaField } from '../../core/api/plug-ins.ts';
import type { Contents } from '../../core/task.ts';
import { fromWallClock, toWallClock } from '../wording/wall-clock.ts';

/** What the user has typed, by field. The fields that they have not touched keep their values exactly. */
export type Typed = Record<string, string>;

export function textOf({ name, kind, initial }: SchemaField, values: Contents, zone: string): string {
  const value = values[name] ?? initial;
  if (value === undefined || value === null) return '';
  if (Array.isArray(value)) return value.join('\n');
  if (kind !== 'instant') return String(value);
  const { day, time } = toWallClock(String(value), zone);
  return `${day}T${time}`;
}

function readValue({ kind, required }: SchemaField, typed: string, zone: string): unknown {
  const text = typed.trim();
  if (kind === 'boolean') return text === 'true';
  if (kind === 'list' && (text || required)) return text.split('\n').flatMap((line) => line.trim() || []);
  if (!text) return undefined;
  if (kind === 'number' || kind === 'integer') return Number(text);
  const [day = '', time = ''] = text.split('T');
  return kind === 'instant' ? fromWallClock({ day, time }, zone) : text;
}

/** A switch or a list that must have a value has one even if the user leaves it alone. */
const isImplied = ({ name, kind, required }: SchemaField, values: Contents): boolean =>
  required && values[name] === undefined && (kind === 'boolean' || kind === 'list');

export function withTyped(fields: SchemaField[], values: Contents, typed: Typed, zone: string): Contents {
  const changed = fields.filter((field) => Object.hasOwn(typed, field.name) || isImplied(field, values));
  const changes = changed.map((field) => [field.name, readValue(field, typed[field.name] ?? '', zone)]);
  return { ...values, ...Object.fromEntries(changes) };
}
