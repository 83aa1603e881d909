import type { Command } from 'commander';
import { addCommand } from './add-command.ts';

const code = () => import('./commands/plugin.ts');

export function addPlugInCommands(program: Command): void {
  const plugin = program
    .command('plugin')
    .description('Add, upgrade and remove plug-ins, whether or not Radar is running');

  addCommand(plugin, 'list', 'List the plug-ins and their health').action(async (options) =>
    (await code()).list(options),
  );
  addCommand(plugin, 'add <source>', 'Install or upgrade from an npm package, a .tgz file or a folder')
    .option('--yes', 'grant the capabilities that it declares')
    .action(async (source, options) => (await code()).add(source, options));
  addCommand(plugin, 'remove <name>', 'Remove a plug-in, which pauses its tasks').action(async (name, options) =>
    (await code()).remove(name, options),
  );
}
