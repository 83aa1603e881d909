import { z } from 'zod';
import { zoneSchema } from './time/local-time.ts';

export const SUBJECT_KINDS = ['person', 'group', 'room', 'preference'] as const;
export type SubjectKind = (typeof SUBJECT_KINDS)[number];

interface Description {
  label: string;
  of: readonly SubjectKind[];
  /** What the user types. `person` and `people` take names or addresses. */
  input: 'text' | 'list' | 'number' | 'zone' | 'person' | 'people';
  hint?: string;
  schema: z.ZodType;
}

const text = z.string().trim().min(1).max(200);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).min(1).max(500);

export const addressSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(320)
  .regex(/^[^\s@\p{Cc}]+@[^\s@\p{Cc}]+$/u, 'Give an address such as fred@example.com');

/** The properties that Radar itself understands. Any other belongs to a specialist. */
export const PROPERTIES = {
  name: { label: 'Name', of: ['person'], input: 'text', schema: text },
  room: { label: 'Room name', of: ['room'], input: 'text', schema: text },
  members: { label: 'Members', of: ['group'], input: 'people', schema: listOf(addressSchema) },
  nicknames: { label: 'Also called', of: ['person', 'group'], input: 'list', schema: listOf(text) },
  addresses: { label: 'Other addresses', of: ['person'], input: 'list', schema: listOf(addressSchema) },
  manager: { label: 'Manager', of: ['person'], input: 'person', schema: addressSchema },
  timeZone: { label: 'Time zone', of: ['person', 'group'], input: 'zone', schema: zoneSchema },
  building: { label: 'Building', of: ['person', 'group', 'room'], input: 'text', schema: text },
  office: { label: 'Office', of: ['person'], input: 'text', schema: text },
  holidays: {
    label: 'Days off',
    of: ['person', 'group'],
    input: 'list',
    hint: 'Dates such as 2027-05-31, with commas between them.',
    schema: listOf(z.iso.date('Give days as 2027-05-31')),
  },
  floor: { label: 'Floor', of: ['room'], input: 'number', schema: z.int().min(-20).max(200) },
  capacity: { label: 'Seats', of: ['room'], input: 'number', schema: z.int().min(1).max(100_000) },
  features: { label: 'Features', of: ['room'], input: 'list', schema: listOf(text) },
} as const satisfies Record<string, Description>;

export type Property = keyof typeof PROPERTIES;
export type ValueOf<Name extends Property> = z.output<(typeof PROPERTIES)[Name]['schema']>;

export const isProperty = (name: string): name is Property => Object.hasOwn(PROPERTIES, name);

export const describe = (property: Property): Description => PROPERTIES[property];

export const propertiesOf = (kind: SubjectKind): Property[] =>
  Object.keys(PROPERTIES)
    .filter(isProperty)
    .filter((property) => describe(property).of.includes(kind));
