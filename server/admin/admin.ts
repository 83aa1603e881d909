import type { AuditEntry } from '../../core/audit.ts';
import type { Radar } from '../radar.ts';

/** An admin at work on the server, in the admin pages or on the command line. */
export interface Admin {
  radar: Radar;
  /** Who they are in the audit log. */
  actor: string;
}

export const audit = (
  { radar, actor }: Admin,
  kind: AuditEntry['kind'],
  what: string,
  details: AuditEntry['details'] = {},
  subject: string | null = null,
): Promise<void> => radar.store.audit.add({ at: radar.clock(), kind, what, actor, subject, details });
