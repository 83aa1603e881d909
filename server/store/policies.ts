import type { AuditEntry } from '../../core/audit.ts';
import { Refusal } from '../../core/errors.ts';
import type { Policy } from '../../core/policy.ts';
import type { Instant } from '../../core/time/instant.ts';
import { AuditLog } from './audit.ts';
import { type Database, recordOf } from './tables.ts';

export interface PolicyVersion {
  version: number;
  at: Instant;
  /** As the audit log's actor. */
  by: string;
  /** What differs from the version before, in words. */
  changes: string[];
  policy: Policy;
}

export type CurrentPolicy = Pick<PolicyVersion, 'version' | 'policy'>;

const NONE: CurrentPolicy = { version: 0, policy: {} };

let lastParsed = { text: '{}', policy: NONE.policy };

/** The policy is read along with every user, and seldom changes. */
export function parsedPolicy(text: string): Policy {
  if (lastParsed.text !== text) lastParsed = { text, policy: JSON.parse(text) };
  return lastParsed.policy;
}

export const stalePolicy = (): Refusal => new Refusal('conflict', 'The policy has been changed since it was read.');

/** Every version of the organisation's policy. The newest is in force. */
export class Policies {
  constructor(private readonly db: Database) {}

  private get rows() {
    return this.db.selectFrom('policies').selectAll().orderBy('version', 'desc');
  }

  async current(): Promise<CurrentPolicy> {
    return (await this.versions(1))[0] ?? NONE;
  }

  async get(version: number): Promise<Policy | undefined> {
    const row = await this.rows.where('version', '=', version).executeTakeFirst();
    return row && JSON.parse(row.policy);
  }

  /** Newest first. */
  async versions(limit: number): Promise<PolicyVersion[]> {
    const rows = await this.rows.limit(limit).execute();
    return rows.map((row) => ({ ...recordOf<PolicyVersion>(row), policy: JSON.parse(row.policy) }));
  }

  /** Refuses if someone else has taken that version. */
  add({ policy, ...record }: PolicyVersion, entry: AuditEntry): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      const added = await db
        .insertInto('policies')
        .values({ version: record.version, policy: JSON.stringify(policy), record: JSON.stringify(record) })
        .onConflict((conflict) => conflict.doNothing())
        .returning('version')
        .executeTakeFirst();
      if (!added) throw stalePolicy();
      await new AuditLog(db).add(entry);
    });
  }
}
