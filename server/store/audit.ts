import { randomUUID } from 'node:crypto';
import type { AuditEntry } from '../../core/audit.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Page } from './queries.ts';
import { type Database, recordOf, type Scope } from './tables.ts';

export interface AuditFilter {
  kind?: AuditEntry['kind'];
  subject?: string;
  since?: Instant;
  until?: Instant;
}

let added = 0;

/** The organisation's audit log. Entries are only ever added. */
export class AuditLog {
  constructor(private readonly db: Database) {}

  async add(entry: AuditEntry): Promise<void> {
    const { at, kind, actor, subject } = entry;
    // The count keeps entries of the same millisecond in order.
    added += 1;
    const id = `${String(added).padStart(12, '0')}-${randomUUID()}`;
    await this.db
      .insertInto('audit')
      .values({ id, at, kind, actor, subject, record: JSON.stringify(entry) })
      .execute();
  }

  /** Newest first. */
  async list({ kind, subject, since, until }: AuditFilter, { offset, limit }: Page): Promise<AuditEntry[]> {
    let rows = this.db.selectFrom('audit').select('record').orderBy('at', 'desc').orderBy('id', 'desc');
    if (kind) rows = rows.where('kind', '=', kind);
    if (subject) rows = rows.where('subject', '=', subject);
    if (since) rows = rows.where('at', '>=', since);
    if (until) rows = rows.where('at', '<', until);
    return (await rows.limit(limit).offset(offset).execute()).map(recordOf<AuditEntry>);
  }
}

/** The part of that log which concerns one user. */
export class AuditTrail {
  constructor(private readonly scope: Scope) {}

  add(entry: Omit<AuditEntry, 'subject'>): Promise<void> {
    return new AuditLog(this.scope.db).add({ ...entry, subject: this.scope.userId });
  }

  list(filter: Omit<AuditFilter, 'subject'>, page: Page): Promise<AuditEntry[]> {
    return new AuditLog(this.scope.db).list({ ...filter, subject: this.scope.userId }, page);
  }
}
