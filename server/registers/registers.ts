import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import type { RegisterPlace } from '../../core/ports/registers.ts';
import type { Register } from '../../core/register.ts';
import { loadRegisterFiles } from '../built-ins.ts';
import { BY_USER, type Space, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';

export type Listed = Pick<Register, 'id' | 'name' | 'path'>;

export const REGISTERS: Slot<Listed[]> = { key: 'registers', initial: [] };
const MAX_REGISTERS = 20;

/** The user's own part of the data folder, where a register may always lie. */
export const ownFolderOf = ({ radar, userId }: Pick<Space, 'radar' | 'userId'>): string | undefined =>
  radar.storage?.pathOf(`registers/${userId}`);

/** The policy is read at each use, so a folder that the admin takes away is closed at once. */
export async function placeOf(space: Space, path: string): Promise<RegisterPlace> {
  const [folder, own] = [space.radar.storage?.pathOf('.'), ownFolderOf(space)];
  const { registerFolders } = await space.read.account.policy();
  return { path, folders: registerFolders, data: folder && own ? { folder, own } : undefined };
}

export async function listedById({ memory }: Pick<Transaction, 'memory'>, id: string): Promise<Listed> {
  const listed = (await memory.get(REGISTERS)).find((one) => one.id === id);
  if (!listed) throw new Refusal('not-found', 'That register is no longer among yours.');
  return listed;
}

async function readRegister(space: Space, listed: Listed): Promise<Register> {
  try {
    return { ...listed, ...(await (await loadRegisterFiles()).read(await placeOf(space, listed.path))) };
  } catch (error) {
    if (error instanceof Refusal) return { ...listed, columns: [], rows: [], problem: error.message };
    throw error;
  }
}

export const registersOf = async (space: Space): Promise<Register[]> =>
  Promise.all((await space.read.memory.get(REGISTERS)).map((listed) => readRegister(space, listed)));

export async function addRegister(space: Space, { name, path }: Omit<Listed, 'id'>): Promise<Register> {
  const listed = { id: randomUUID(), name, path };
  const table = await (await loadRegisterFiles()).read(await placeOf(space, path));
  await space.write(async (tx) => {
    const others = await tx.memory.get(REGISTERS);
    const twin = others.find((other) => other.path === path || other.name.toLowerCase() === name.toLowerCase());
    if (twin) throw new Refusal('invalid', `“${twin.name}” has that ${twin.path === path ? 'file' : 'name'} already.`);
    if (others.length >= MAX_REGISTERS) throw new Refusal('too-many', `You can keep ${MAX_REGISTERS} registers.`);
    await tx.memory.set(REGISTERS, [...others, listed]);
    await tx.record('register.added', BY_USER, null, { register: listed.id });
  });
  return { ...listed, ...table };
}

/** Registers in the user's own part of the data folder move with that, even from another kind of computer. */
export async function rehouseRegisters({ memory, user }: Transaction, folder: string): Promise<void> {
  const rehoused = (await memory.get(REGISTERS)).map((listed) => {
    const parts = listed.path.split(/[/\\]/);
    const own = parts.findIndex((part, index) => part === 'registers' && parts[index + 1] === user.id);
    return own < 0 ? listed : { ...listed, path: resolve(folder, ...parts.slice(own)) };
  });
  if (rehoused.length > 0) await memory.set(REGISTERS, rehoused);
}

/** The file stays as it is. */
export async function removeRegister(tx: Transaction, id: string): Promise<void> {
  await listedById(tx, id);
  await tx.memory.set(
    REGISTERS,
    (await tx.memory.get(REGISTERS)).filter((one) => one.id !== id),
  );
  await tx.record('register.removed', BY_USER, null, { register: id });
}
