import type { Command } from 'commander';
import { addCommand } from './add-command.ts';
import { addressOption, dataOption, jsonOption } from './options.ts';

const code = () => import('./commands/rules.ts');

export function addRulesCommands(program: Command): void {
  const rules = program.command('rules').description('Check, try, import and export rules in plain English');
  const rulesCommand = (usage: string, description: string): Command =>
    addCommand(rules, usage, description, [addressOption(), dataOption(), jsonOption()]);

  rulesCommand('check <file>', 'Read the rules in a file back, and name their errors').action(async (path, options) =>
    (await code()).check(path, options),
  );

  rulesCommand('run <file>', 'Try rules with no effect: on the last 14 days of mail, or on their own objects')
    .option('--trace', 'show each test, and why each value is so')
    .option('--at <time>', 'for rules that need no mailbox: when the clock starts, as 2027-03-04T09:00:00Z')
    .option('--tz <zone>', 'for rules that need no mailbox: the time zone')
    .option('--answer <attribute=value...>', 'for rules that need no mailbox: your answers to "deduce"')
    .action(async (path, options) => (await code()).run(path, options));

  rulesCommand('import <file>', 'Save the rules in a file and switch them on').action(async (path, options) =>
    (await code()).importRules(path, options),
  );

  rulesCommand('export', 'Print your rules as a file that "import" reads').action(async (options) =>
    (await code()).printRules(options),
  );
}
