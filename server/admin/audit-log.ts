import { stringify } from 'csv-stringify/sync';
import type { AuditQuery } from '../../core/api/admin.ts';
import type { AuditEntry } from '../../core/audit.ts';
import { later } from '../../core/time/instant.ts';
import type { Radar } from '../radar.ts';
import type { Subscriber } from '../space.ts';
import type { Page } from '../store/queries.ts';

const AT_A_TIME = 1000;
const COLUMNS = ['at', 'kind', 'what', 'actor', 'subject', 'details'];

/** What was done, for whom, with what leave and after which rules. Never to whom, or in which words. */
export const auditActions: Subscriber = async (tx, { type, at, taskId, details }) => {
  if (type !== 'action.done') return;
  const given = details.approved ? 'approved by the user' : 'automatic';
  const leave = details.found ? 'found done after a restore' : given;
  const { version: policy } = await tx.account.policy();
  const fired = (taskId ? await tx.events.ofTask(taskId) : []).filter((event) => event.type === 'rule.fired');
  const { byRule } = (await tx.plans.get(String(details.plan))) ?? {};
  const rules = byRule?.id ?? [...new Set(fired.map((event) => event.details.rule))].join(' ');
  const about = { leave, policy, ...(rules && { rules }), plan: String(details.plan), ...(taskId && { task: taskId }) };
  await tx.audit.add({ at, kind: 'action', what: String(details.action), actor: 'radar', details: about });
};

/** The log holds ids. Those of today's users are shown as addresses, so an erased user's leads nowhere. */
export async function addressBook({ store }: Radar): Promise<(id: string) => string> {
  const addresses = new Map((await store.users.all()).map(({ id, email }) => [id, email]));
  return (id) => addresses.get(id) ?? id;
}

export async function auditPage(radar: Radar, { user, ...filter }: AuditQuery, page: Page): Promise<AuditEntry[]> {
  const subject = user && ((await radar.store.users.byEmail(user.trim().toLowerCase()))?.id ?? user);
  const named = await addressBook(radar);
  return (await radar.store.audit.list({ ...filter, subject }, page)).map((entry) => ({
    ...entry,
    actor: named(entry.actor),
    subject: entry.subject && named(entry.subject),
  }));
}

/** The text of a file, a part at a time. `lines` is JSON Lines. */
export async function* auditText(
  radar: Radar,
  query: AuditQuery,
  format: 'csv' | 'json' | 'lines',
): AsyncGenerator<string> {
  // Entries that are added meanwhile would shift the pages.
  const fixed = { ...query, until: query.until ?? later(radar.clock(), 1) };
  if (format !== 'lines') yield format === 'csv' ? stringify([COLUMNS], { bom: true }) : '[';
  for (let offset = 0; ; offset += AT_A_TIME) {
    const entries = await auditPage(radar, fixed, { offset, limit: AT_A_TIME });
    const lines = entries.map((entry) => JSON.stringify(entry));
    if (format === 'csv') yield stringify(entries, { columns: COLUMNS, escape_formulas: true });
    else if (format === 'lines') yield lines.map((line) => `${line}\n`).join('');
    else yield lines.map((line, index) => `${offset + index > 0 ? ',' : ''}\n${line}`).join('');
    if (entries.length < AT_A_TIME) break;
  }
  if (format === 'json') yield '\n]\n';
}
