import { type Command, InvalidArgumentError, Option } from 'commander';
import { AUDIT_KINDS } from '../../core/audit.ts';
import { addCommand } from './add-command.ts';

const policy = () => import('./commands/policy.ts');
const admin = () => import('./commands/admin.ts');

function instant(text: string): string {
  if (!/^\d{4}-\d\d-\d\d/.test(text) || Number.isNaN(Date.parse(text)))
    throw new InvalidArgumentError('Give a day such as 2027-03-04, or a time such as 2027-03-04T09:00Z.');
  return new Date(text).toISOString();
}

function version(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a number from "radar policy history".');
  return Number(text);
}

function reason(text: string): string {
  if (!text.trim() || text.length > 200) throw new InvalidArgumentError('Give a reason of at most 200 characters.');
  return text.trim();
}

function addPolicyCommands(parent: Command): void {
  addCommand(parent, 'check <file>', 'Check a YAML file, and show what it would change').action(async (file, options) =>
    (await policy()).check(file, options),
  );
  addCommand(parent, 'apply <file>', 'Put a YAML file in force, as a new version').action(async (file, options) =>
    (await policy()).apply(file, options),
  );
  addCommand(parent, 'export', 'Print the policy as YAML')
    .option('--at <version>', 'an earlier version', version)
    .action(async (options) => (await policy()).exportPolicy(options));
  addCommand(parent, 'history', 'List the versions').action(async (options) => (await policy()).history(options));
  addCommand(parent, 'pause', 'Stop all outward action').action(async (options) =>
    (await policy()).pause(true, options),
  );
  addCommand(parent, 'resume', 'End the pause').action(async (options) => (await policy()).pause(false, options));
}

function addUserCommands(parent: Command): void {
  addCommand(parent, 'list', 'Show how Radar is doing for each user, and exit with 1 if it is failing for any').action(
    async (options) => (await admin()).listUsers(options),
  );
  addCommand(parent, 'export <address>', 'Print all that is held about a user, as JSON')
    .option('--out <file>', 'write it to a file instead')
    .action(async (who, options) => (await admin()).exportOne(who, options));
  addCommand(parent, 'erase <address>', 'Delete all that is held about a user, and print a receipt')
    .option('--yes', 'go ahead: it cannot be undone')
    .action(async (who, options) => (await admin()).erase(who, options));
  addCommand(parent, 'hold <address>', 'Place a legal hold, which blocks erasure and retention')
    .requiredOption('--reason <text>', 'such as a case number', reason)
    .action(async (who, options) => (await admin()).hold(who, options.reason, options));
  addCommand(parent, 'release <address>', 'Lift a legal hold').action(async (who, options) =>
    (await admin()).hold(who, null, options),
  );
  addCommand(
    parent,
    'tidy <address>',
    'Count the holds, reminder drafts and categories that Radar has left in a mailbox',
  )
    .option('--yes', 'remove them')
    .action(async (who, options) => (await admin()).tidy(who, options));
  addCommand(parent, 'disable <address>', 'Stop all work for a user, and keep their data').action(
    async (who, options) => (await admin()).disable(who, true, options),
  );
  addCommand(parent, 'enable <address>', 'Resume work for a user').action(async (who, options) =>
    (await admin()).disable(who, false, options),
  );
}

export function addAdminCommands(program: Command): void {
  addPolicyCommands(program.command('policy').description("Check, apply and export the organisation's policy"));
  addUserCommands(program.command('user').description('List, export, erase, hold and disable users'));
  addCommand(program, 'audit', 'Print the audit log as CSV, newest first')
    .addOption(new Option('--kind <kind>', 'only entries of one kind').choices(AUDIT_KINDS))
    .option('--user <address>', 'only those about one user')
    .option('--since <time>', 'from this day or time, in UTC unless it says', instant)
    .option('--until <time>', 'before this day or time', instant)
    .action(async (options) => (await admin()).printAudit(options));
}
