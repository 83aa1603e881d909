import type { Admin } from '../admin/admin.ts';
import { hasData, openDataFolder } from './data-folder.ts';

export interface AdminOptions {
  data: string;
  json?: boolean;
}

export function commandLineActor(): string {
  const account = process.env.SUDO_USER ?? process.env.USER ?? process.env.USERNAME;
  return account ? `command line (${account})` : 'command line';
}

/** Whoever can open the data folder is an admin. A server that is running sees the change at once. */
export async function asAdmin<Result>(
  { data, create }: AdminOptions & { create?: boolean },
  command: (admin: Admin) => Promise<Result>,
): Promise<Result> {
  if (!create && !hasData(data)) throw new Error(`There is no Radar data in ${data}.`);
  const radar = await openDataFolder(data);
  try {
    return await command({ radar, actor: commandLineActor() });
  } finally {
    await radar.close();
  }
}
