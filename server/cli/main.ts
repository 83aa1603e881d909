#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { messageOf, Refusal } from '../../core/errors.ts';
import { addressOption, dataOption, EXIT, identityOptions, jsonOption, listenOptions, probability } from './options.ts';
import { warn } from './output.ts';

// Each command's code loads only when it is called, which keeps the start quick.

const program = new Command('radar')
  .description('Turns mail into tasks, and asks first when it is unsure.')
  .showHelpAfterError('Add --help to see how to call it.')
  .exitOverride();

function command(usage: string, description: string, options: Parameters<Command['addOption']>[0][]): Command {
  return options.reduce((made, option) => made.addOption(option), program.command(usage).description(description));
}

command('start [paths...]', 'Serve a sample mailbox, or import your own export and serve that', [
  ...identityOptions(),
  dataOption(),
  ...listenOptions(),
])
  .option('--all', 'read all of the export, not only its newest 14 days')
  .option('--sample', 'serve the sample mailbox even though you have imported your own')
  .action(async (paths, options) => (await import('./commands/start.ts')).start(paths, options));

command('serve', 'Serve the console and the API for mail that is already imported', [
  addressOption(),
  dataOption(),
  ...listenOptions(),
  jsonOption(),
]).action(async (options) => (await import('./commands/serve.ts')).serve(options));

command('extract <paths...>', 'Show what Radar reads in mail files, storing nothing', [
  ...identityOptions(),
  jsonOption(),
])
  .option('--floor <confidence>', 'leave out tasks below this confidence', probability, 0.5)
  .action(async (paths, options) => (await import('./commands/extract.ts')).extract(paths, options));

command('import <paths...>', 'Read an export into the data folder and make its tasks', [
  ...identityOptions(),
  dataOption(),
  jsonOption(),
])
  .option('--all', 'read all of the export, not only its newest 14 days')
  .action(async (paths, options) => (await import('./commands/import.ts')).importMail(paths, options));

command('tasks', 'List the open tasks, in priority order', [addressOption(), dataOption(), jsonOption()])
  .option('--all', 'list closed tasks too')
  .action(async (options) => (await import('./commands/tasks.ts')).listTasks(options));

command('simulate <scenarios...>', 'Play scenarios through the real server, with a simulated clock and mailboxes', [
  jsonOption(),
]).action(async (paths, options) => (await import('./commands/simulate.ts')).simulate(paths, options));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.done : EXIT.failed),
);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.done : EXIT.wrongCall);
  warn(`radar: ${messageOf(error)}`);
  process.exit(error instanceof Refusal && error.code === 'invalid' ? EXIT.wrongCall : EXIT.failed);
}
