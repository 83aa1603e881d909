import { z } from 'zod';
import { instantSchema } from './time/instant.ts';

/** From the most trusted: what the user states beats the directory, which beats what was learned. */
export const FACT_SOURCES = ['user', 'directory', 'learned'] as const;

/** One thing that Radar knows of a person, a group or a room. `properties.ts` has the properties and their types. */
export const factSchema = z.object({
  /** An address, or a group's name. */
  about: z.string(),
  property: z.string(),
  value: z.unknown(),
  /** For a specialist's own property: the fact in the user's words. */
  words: z.string().optional(),
  source: z.enum(FACT_SOURCES),
  confidence: z.number(),
  at: instantSchema,
  /** The mail that it was learned from. */
  mailId: z.string().optional(),
});
export type Fact = z.infer<typeof factSchema>;

export type Relation = 'me' | 'manager' | 'senior-manager' | 'report' | 'teammate' | 'colleague' | 'outsider';

/** The best that is known of someone, with what they inherit from their groups. */
export interface Profile {
  email: string;
  name?: string;
  timeZone?: string;
  manager?: string;
  building?: string;
  /** Days off, as `2027-05-31`. */
  holidays: string[];
}

/** What one specialist learns is here for the others. */
export interface Knowledge {
  person(email: string): Promise<Profile>;
  /** What this person is to the user. */
  relationTo(email: string): Promise<Relation>;
  /**
   * Whom the words could mean, the likeliest first. Each reading is a list, since a group's name or "my team"
   * means several people. When nobody is found and the directory is down, it fails with `PortFailure`.
   */
  find(words: string): Promise<Profile[][]>;
  /** The value of the most trusted fact, or undefined. */
  value(about: string, property: string): Promise<unknown>;
}

/** How many times the user has moved this person's meetings to make way for another. */
export const PUT_OFF = 'put-off';
