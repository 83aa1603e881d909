#!/usr/bin/env node
import { Argument, Command, CommanderError, Option } from 'commander';
import { messageOf, Refusal } from '../../core/errors.ts';
import { addCommand } from './add-command.ts';
import { addAdminCommands } from './admin-commands.ts';
import { checkConfiguration, checkedTogether } from './configuration.ts';
import {
  addressOption,
  dataOption,
  EXIT,
  identityOptions,
  jsonOption,
  LOCAL_PORT,
  listenOptions,
  paneOptions,
  portOption,
  probability,
  publicUrlOption,
  roleOption,
  seconds,
} from './options.ts';
import { warn } from './output.ts';
import { addPlugInCommands } from './plug-in-commands.ts';
import { addRulesCommands } from './rules-commands.ts';
import { applySettingsFile } from './settings-file.ts';

// Each command's code loads only when it is called, which keeps the start quick.

const program = new Command('radar')
  .description('Turns mail into tasks, and asks first when it is unsure.')
  .showHelpAfterError('Add --help to see how to call it.')
  .hook('preAction', applySettingsFile)
  .exitOverride();

const command = (usage: string, description: string, options: Option[]): Command =>
  addCommand(program, usage, description, options);

const serverCommand = (usage: string, description: string, options: Option[]): Command =>
  command(usage, description, checkedTogether(options)).hook('preAction', checkConfiguration);

serverCommand('start [paths...]', 'Serve a sample mailbox, or import your own export and serve that', [
  ...identityOptions(),
  dataOption(),
  ...listenOptions(),
])
  .option('--all', 'read all of the export, not only its newest 14 days')
  .option('--sample', 'serve the sample mailbox even though you have imported your own')
  .option('--crisis', 'serve the second sample, in which a conference loses its building')
  .action(async (paths, options) => (await import('./commands/start.ts')).start(paths, options));

serverCommand('serve', 'Serve imported mail, an IMAP mailbox or, after "radar setup", Microsoft 365', [
  addressOption(),
  dataOption(),
  ...listenOptions(),
  roleOption(),
  jsonOption(),
]).action(async (options) => (await import('./commands/serve.ts')).serve(options));

serverCommand('outlook', 'Serve the add-in to Outlook on this computer, with no app registration', [
  dataOption(),
  portOption(LOCAL_PORT),
  ...paneOptions(),
  jsonOption(),
]).action(async (options) => (await import('./commands/outlook.ts')).serveOutlook(options));

command('connect', 'Connect a mailbox by IMAP and SMTP. It asks for what no flag gives, and for the password', [
  ...identityOptions(),
  dataOption(),
  jsonOption(),
])
  .option('--imap <server>', 'a host, with its port if that is not 993')
  .option('--smtp <server>', 'a host, with its port if that is not 587')
  .option('--user <name>', 'the name to log in with (default: your address)')
  .option('--smtp-user <name>', 'another name for SMTP, which has a password of its own')
  .option('--ca-file <file>', "the authority behind the servers' certificates, in PEM form")
  .action(async (options) => (await import('./commands/connect.ts')).connect(options));

command('disconnect', 'Stop reading an IMAP mailbox, and forget its password', [
  addressOption(),
  dataOption(),
  jsonOption(),
]).action(async (options) => (await import('./commands/connect.ts')).disconnect(options));

command('manifest', "Write the add-in's manifest, for localhost or for --public-url", [publicUrlOption()])
  .option('--out <file>', 'write it to a file instead of standard output')
  .action(async (options) => (await import('./commands/manifest.ts')).writeManifest(options));

command('setup', 'Print the app registration that connects Radar to Microsoft 365', [
  dataOption(),
  publicUrlOption(),
  jsonOption(),
])
  .option('--features <names>', 'what Radar may do, with commas between; or "all"')
  .option('--group-id <guid>', "act as the app on this group's mailboxes, not on behalf of each user")
  .option('--cloud <name>', 'global, us-gov, us-dod or china')
  .option('--tenant-id <guid>', 'the Directory (tenant) ID')
  .option('--client-id <guid>', 'the Application (client) ID')
  .option('--certificate <file>', "the app's certificate and key in PEM form, in place of a secret")
  .option('--write', 'save the settings as radar.env in the data folder')
  .action(async (options) => (await import('./commands/setup.ts')).setup(options));

command('doctor', 'Check the connection to Microsoft 365, and name what is wrong', [
  dataOption(),
  publicUrlOption(),
  jsonOption(),
]).action(async (options) => (await import('./commands/doctor.ts')).doctor(options));

command('rotate-key', "Encrypt the users' stored tokens and passwords with a new key", [
  dataOption(),
  jsonOption(),
]).action(async (options) => (await import('./commands/rotate-key.ts')).rotateKey(options));

command('backup [file]', 'Save the database and its files in one file, whether or not Radar is running', [
  dataOption(),
  jsonOption(),
]).action(async (file, options) => (await import('./commands/backup.ts')).backup(file, options));

command('restore <file>', 'Put a backup in place, on SQLite or PostgreSQL, with all actions paused', [
  dataOption(),
  jsonOption(),
])
  .option('--replace', 'restore over existing data, which is saved first')
  .option('--erased <file>', 'who has been erased since: the old data folder\'s file "erased", or a later backup')
  .option('--check', 'only check that the backup is whole and that this version can read it')
  .action(async (file, options) => (await import('./commands/backup.ts')).restoreBackup(file, options));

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

command('brief', 'Print a briefing', [addressOption(), dataOption(), jsonOption()])
  .addArgument(new Argument('[kind]').choices(['daily', 'meeting', 'status', 'thread']).default('daily'))
  .argument('[words...]', "a status briefing's topic, or words from a thread's subject")
  .option('--days <count>', 'how many days a status briefing covers (default: 7)', Number)
  .action(async (kind, words, options) => (await import('./commands/brief.ts')).brief(kind, words, options));

command('letters [words...]', 'Show the answers that your letters have gathered', [
  addressOption(),
  dataOption(),
  jsonOption(),
])
  .option('--csv', "print one letter's answers as CSV")
  .action(async (words, options) => (await import('./commands/letters.ts')).listLetters(words, options));

command('knowledge [words...]', 'List what Radar knows of people, groups, rooms and your preferences', [
  addressOption(),
  dataOption(),
  jsonOption(),
]).action(async (words, options) => (await import('./commands/knowledge.ts')).listFacts(words, options));

command('why <words...>', 'Say why a task was made or a mail made none, or explain an id such as rank:ID', [
  addressOption(),
  dataOption(),
  jsonOption(),
]).action(async (words, options) => (await import('./commands/why.ts')).explain(words, options));

command('replan', 'Give a programme new rooms and times after a building closes, from CSV files', [
  jsonOption(),
  new Option('--dates <order>', 'how to read a date such as 04/05/2027').choices(['dmy', 'mdy']),
])
  .requiredOption('--sessions <file>', 'id, title, speakers, start, end, room, attendance, needs')
  .requiredOption('--rooms <file>', 'room, building, capacity, features')
  .option('--unavailable <file>', 'speaker, start, end')
  .requiredOption('--close <building>', 'a building or a room; it can be given again', (name, earlier?: string[]) => [
    ...(earlier ?? []),
    name,
  ])
  .option('--seconds <count>', 'stop with the best plan so far after this long (default: 30)', seconds)
  .action(async (options) => (await import('./commands/replan.ts')).replan(options));

command('simulate <scenarios...>', 'Play scenarios through the real server, with a simulated clock and mailboxes', [
  jsonOption(),
])
  .option('--plugin <source>', 'install this plug-in first; it can be given again', (source, earlier?: string[]) => [
    ...(earlier ?? []),
    source,
  ])
  .action(async (paths, options) => (await import('./commands/simulate.ts')).simulate(paths, options));

addAdminCommands(program);
addRulesCommands(program);
addPlugInCommands(program);

// A reader such as `head` may close the pipe early, which Windows can report as EOF.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' || error.code === 'EOF' ? EXIT.done : EXIT.failed),
);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT.done : EXIT.wrongCall);
  warn(`radar: ${messageOf(error)}`);
  process.exit(error instanceof Refusal && error.code === 'invalid' ? EXIT.wrongCall : EXIT.failed);
}
