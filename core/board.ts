import type { Board, BoardItem } from './replan.ts';

// Apart from the schemas, so that the pane can use it without loading those.

/** It is a row of a programme, and not a meeting. */
export const isSession = ({ starts }: BoardItem): boolean => starts === undefined;

export const isRetimed = ({ to, start }: BoardItem): boolean => to !== undefined && to.start !== start;

export const isMoved = (item: BoardItem): boolean =>
  item.to !== undefined && (isRetimed(item) || item.to.room !== item.room);

export const roomName = ({ rooms }: Pick<Board, 'rooms'>, id: string | null): string =>
  rooms.find((room) => room.id === id)?.name ?? id ?? 'no room';

/** As in "12 change room, 2 change time, 1 has no place". */
export function tallyOf(items: BoardItem[]): string {
  const retimed = items.filter(isRetimed).length;
  const counts = [
    [items.filter(isMoved).length - retimed, 'changes room', 'change room'],
    [retimed, 'changes time', 'change time'],
    [items.filter(({ to }) => !to).length, 'has no place', 'have no place'],
  ] as const;
  const parts = counts.flatMap(([count, one, many]) => (count > 0 ? `${count} ${count === 1 ? one : many}` : []));
  return parts.join(', ') || 'Nothing needs to move';
}
