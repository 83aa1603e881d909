import { PinFilled } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import { isMoved, isRetimed } from '../../core/board.ts';
import type { Board, BoardItem, Replan } from '../../core/replan.ts';
import { useSession } from '../shell/session.ts';

interface Props {
  board: Board;
  view: 'before' | 'after';
  pins: Replan['pins'];
  chosenId?: string;
  onChoose(id: string): void;
}

const CHANGES = { room: 'new room', time: 'new time', unplaced: 'no place' };

function changeOf(item: BoardItem): keyof typeof CHANGES | undefined {
  if (!item.to) return 'unplaced';
  return isRetimed(item) ? 'time' : isMoved(item) ? 'room' : undefined;
}

/** Rooms across and times down. Both views have the same rows and columns, so that only the sessions move. */
export function Grid({ board: { items, rooms }, view, pins, chosenId, onChoose }: Props): ReactNode {
  const { time } = useSession();
  const places = items.flatMap((item) => (item.to ? [item, item.to] : [item]));
  const starts = [...new Set(places.map(({ start }) => start))].sort();
  const used = rooms
    .filter(({ id }) => places.some(({ room }) => room === id))
    .sort((a, b) => Number(a.closed) - Number(b.closed));
  const at = (room: string, start: string): BoardItem[] =>
    items.filter((item) => {
      const place = view === 'before' ? item : item.to;
      return place?.room === room && place.start === start;
    });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="replan-grid" aria-label={`Rooms and times, ${view}`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            {used.map(({ id, name, capacity, closed }) => (
              <th key={id} scope="col" data-closed={closed || undefined}>
                {name}
                <span className="quiet">{closed ? 'Closed' : capacity !== undefined && `${capacity} seats`}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {starts.map((start) => (
            <tr key={start}>
              <th scope="row">{time.moment(start)}</th>
              {used.map(({ id: room, closed }) => (
                <td key={room} data-closed={closed || undefined}>
                  {at(room, start).map((item) => {
                    const change = changeOf(item);
                    return (
                      <button
                        key={item.id}
                        type="button"
                        title={item.title}
                        data-change={change}
                        aria-pressed={item.id === chosenId}
                        onClick={() => onChoose(item.id)}
                      >
                        {pins[item.id] && <PinFilled aria-label="Pinned" />}
                        {item.title}
                        {change && <span className="visually-hidden">, {CHANGES[change]}</span>}
                      </button>
                    );
                  })}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
