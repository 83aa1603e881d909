import { once } from 'node:events';
import type { AuditQuery, Receipt, UserHealth } from '../../../core/api/admin.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Admin } from '../../admin/admin.ts';
import { auditText } from '../../admin/audit-log.ts';
import { eraseUser } from '../../admin/erase.ts';
import { serverHealth } from '../../admin/health.ts';
import { tidyUser } from '../../admin/leftovers.ts';
import { exportUser, setDisabled, setHold, userCalled } from '../../admin/users.ts';
import { writePrivateFile } from '../../secrets/private-file.ts';
import type { User } from '../../store/users.ts';
import { type AdminOptions, asAdmin } from '../as-admin.ts';
import { EXIT } from '../options.ts';
import { plural, show } from '../output.ts';

const onUser = (who: string, options: AdminOptions, command: (admin: Admin, user: User) => Promise<void>) =>
  asAdmin(options, async (admin) => command(admin, await userCalled(admin.radar, who)));

function healthInWords({ email, state, problem, lastReadAt, queued, retrying, stuck, hold }: UserHealth): string {
  const facts = [state, `last read ${lastReadAt ?? 'never'}`, `${queued} queued`, `${retrying} retrying`];
  const notes = [problem, ...stuck.map((what) => `Radar could not ${what}.`), hold && `Legal hold: ${hold.reason}`];
  return [`${email}  ${facts.join(' · ')}`, ...notes.filter(Boolean)].join('\n  ');
}

export const listUsers = (options: AdminOptions): Promise<void> =>
  asAdmin(options, async ({ radar }) => {
    const { users } = await serverHealth(radar);
    for (const user of users) await show(options.json, user, healthInWords);
    if (users.some(({ state }) => state === 'failing')) process.exitCode = EXIT.failed;
  });

export const exportOne = (who: string, options: AdminOptions & { out?: string }): Promise<void> =>
  onUser(who, options, async (admin, { id, email }) => {
    const [held, { out }] = [await exportUser(admin, id), options];
    if (!out) return show(true, held, String);
    writePrivateFile(out, JSON.stringify(held, null, 2));
    await show(options.json, { email, out }, () => `All that is held about ${email} is in ${out}.`);
  });

const receiptInWords = ({ id, email, at, deleted, remains }: Receipt): string =>
  [
    `Erased ${email} (${id}) at ${at}.`,
    ...Object.entries(deleted).flatMap(([table, count]) =>
      count > 0 ? `  ${table.padEnd(16)}${plural(count, table === 'files' ? 'file' : 'row')}` : [],
    ),
    'What remains:',
    ...remains.map((line) => `  ${line}`),
  ].join('\n');

export const erase = (who: string, options: AdminOptions & { yes?: boolean }): Promise<void> =>
  onUser(who, options, async (admin, user) => {
    if (!options.yes) throw new Refusal('invalid', `Erasing ${user.email} cannot be undone. Add --yes to go ahead.`);
    await show(options.json, await eraseUser(admin, user), receiptInWords);
  });

export const hold = (who: string, reason: string | null, options: AdminOptions): Promise<void> =>
  onUser(who, options, async (admin, { id, email }) => {
    await setHold(admin, id, reason);
    const words = `${email} is ${reason === null ? 'no longer ' : ''}under a legal hold.`;
    await show(options.json, { email, hold: reason }, () => words);
  });

export const disable = (who: string, disabled: boolean, options: AdminOptions): Promise<void> =>
  onUser(who, options, async (admin, { id, email }) => {
    await setDisabled(admin, id, disabled);
    await show(options.json, { email, disabled }, () => `${email} is ${disabled ? 'disabled' : 'enabled'}.`);
  });

export const tidy = (who: string, options: AdminOptions & { yes?: boolean }): Promise<void> =>
  onUser(who, options, async (admin, { id, email }) => {
    const found = await tidyUser(admin, id, options.yes ?? false);
    const counts = `${plural(found.holds, 'hold')}, ${plural(found.drafts, 'draft')} and categories on ${plural(found.categories, 'message')}`;
    const next = options.yes ? 'The running server will remove them.' : 'Add --yes to remove them.';
    await show(options.json, { email, ...found }, () => `${email} has ${counts} from Radar. ${next}`);
  });

export const printAudit = ({ data, json, ...query }: AdminOptions & AuditQuery): Promise<void> =>
  asAdmin({ data }, async ({ radar }) => {
    for await (const part of auditText(radar, query, json ? 'lines' : 'csv'))
      if (!process.stdout.write(part)) await once(process.stdout, 'drain');
  });
