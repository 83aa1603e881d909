import { expect, test } from 'vitest';
import { z } from 'zod';
import { textOf, withTyped } from '../../addin/plug-in/values.ts';
import { fieldsOf, schemaFrom } from '../../server/plugin-host/schemas.ts';

const ZONE = 'America/New_York';
const titled = (schema) => schema.meta({ title: 'A field' });
const schema = z.object({
  count: titled(z.int().min(1)),
  note: titled(z.string().optional()),
  at: titled(z.iso.datetime({ offset: true })),
  day: titled(z.iso.date()),
  urgent: titled(z.boolean()),
  tags: titled(z.array(z.string())),
  size: titled(z.enum(['S', 'L']).default('L')),
  hidden: z.string().regex(/^(a+)+$/),
});
const crossed = schemaFrom(z.toJSONSchema(schema, { io: 'input' }));
const fields = fieldsOf(crossed);

test('titled fields are drawn, and what is typed in them fits the schema', () => {
  expect(fields.map(({ kind }) => kind)).toEqual(['integer', 'text', 'instant', 'date', 'boolean', 'list', 'choice']);
  const typed = { count: '3', note: ' ', at: '2027-03-12T17:00', day: '2027-03-12', tags: 'red\n\n blue ' };
  const values = withTyped(fields, { note: 'old', hidden: 'a' }, typed, ZONE);
  expect(schema.parse(values)).toEqual({
    count: 3,
    at: '2027-03-12T22:00:00.000Z',
    day: '2027-03-12',
    urgent: false,
    tags: ['red', 'blue'],
    size: 'L',
    hidden: 'a',
  });
  expect(fields.map((field) => textOf(field, values, ZONE))).toEqual([
    '3',
    '',
    typed.at,
    typed.day,
    'false',
    'red\nblue',
    'L',
  ]);
  // The server leaves a plug-in's patterns to the plug-in's own process.
  expect(crossed.safeParse({ ...values, hidden: 'b' }).success).toBe(true);
  expect(crossed.safeParse({ ...values, count: 0 }).success).toBe(false);
});
