import { type Migration, Migrator } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import * as backbone from './migrations/0001-backbone.ts';
import * as accounts from './migrations/0002-accounts.ts';
import * as copies from './migrations/0003-copies.ts';
import * as briefings from './migrations/0004-briefings.ts';
import * as expectations from './migrations/0005-expectations.ts';
import * as organisation from './migrations/0006-organisation.ts';
import * as taskMail from './migrations/0007-task-mail.ts';
import * as plugIns from './migrations/0008-plug-ins.ts';
import * as access from './migrations/0009-access.ts';
import * as rules from './migrations/0010-rules.ts';
import * as manyTasks from './migrations/0011-many-tasks.ts';
import type { Database } from './tables.ts';

/** A released migration never changes. A new format is a new entry. */
const MIGRATIONS: Record<string, Migration> = {
  '0001-backbone': backbone,
  '0002-accounts': accounts,
  '0003-copies': copies,
  '0004-briefings': briefings,
  '0005-expectations': expectations,
  '0006-organisation': organisation,
  '0007-task-mail': taskMail,
  '0008-plug-ins': plugIns,
  '0009-access': access,
  '0010-rules': rules,
  '0011-many-tasks': manyTasks,
};

/** The names of the migrations that some data has had, in order. */
export type Format = string[];

export const TODAYS_FORMAT: Format = Object.keys(MIGRATIONS);

export const isNewer = (format: Format): boolean => format.some((name) => !TODAYS_FORMAT.includes(name));

export const newerData = (): Refusal =>
  new Refusal('conflict', 'This data was written by a newer version of Radar. Upgrade Radar to open it.');

/** Brings the data to today's format, or to an earlier one. */
export async function migrate(db: Database, schema?: string, format = TODAYS_FORMAT): Promise<void> {
  const wanted = Object.entries(MIGRATIONS).filter(([name]) => format.includes(name));
  const migrator = new Migrator({
    db,
    migrationTableSchema: schema,
    provider: { getMigrations: async () => Object.fromEntries(wanted) },
  });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message)) throw newerData();
  if (error) throw error;
}
