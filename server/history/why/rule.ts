import type { Explanation, Reason } from '../../../core/api/history.ts';
import type { Ground } from '../../rules/engine/memory.ts';
import type { UserTables } from '../../store/store.ts';

const asReasons = (grounds: Ground[], id: string): Reason[] =>
  grounds.map(({ text, because }, index) => ({ text, id: because?.length ? `${id}:${index}` : undefined }));

/** The rule as it stood when it fired, and the values that it met. */
export async function fromRule(read: UserTables, event: number): Promise<Reason[]> {
  return asReasons((await read.snapshots.at(event)).grounds ?? [], `ground:${event}`);
}

/** How one of those values came about. `path` leads down the recorded reasons. */
export async function explainGround(read: UserTables, event: number, path: string[]): Promise<Explanation | undefined> {
  const top: Ground = { text: '', because: (await read.snapshots.at(event)).grounds };
  const ground = path.reduce<Ground | undefined>((above, index) => above?.because?.[Number(index)], top);
  return ground?.text
    ? { text: ground.text, because: asReasons(ground.because ?? [], ['ground', event, ...path].join(':')) }
    : undefined;
}
