import type { Command, Option } from 'commander';
import { dataOption, jsonOption } from './options.ts';

export const addCommand = (
  parent: Command,
  usage: string,
  description: string,
  options: Option[] = [dataOption(), jsonOption()],
): Command => options.reduce((made, option) => made.addOption(option), parent.command(usage).description(description));
