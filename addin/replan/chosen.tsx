import { Button, Field, Select } from '@fluentui/react-components';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { isMoved, isRetimed, isSession, roomName } from '../../core/board.ts';
import type { Place } from '../../core/ports/solver.ts';
import type { Board, BoardItem } from '../../core/replan.ts';
import { useSession } from '../shell/session.ts';
import { counted } from '../wording/numbers.ts';
import type { Ask } from './replan.tsx';

function Move({ item, board }: { item: BoardItem; board: Board }): ReactNode {
  const { time } = useSession();
  const { to, room, start, note } = item;
  const then =
    to && isMoved(item) && ` → ${roomName(board, to.room)}${isRetimed(item) ? `, ${time.moment(to.start)}` : ''}`;
  return (
    <p className="quiet small">
      {roomName(board, room)}, {time.moment(start)}
      {then}
      {note && `. ${note}`}
    </p>
  );
}

export function Changes({ board, onChoose }: { board: Board; onChoose(id: string): void }): ReactNode {
  const changes = board.items.filter(isMoved).sort((a, b) => Number(isRetimed(b)) - Number(isRetimed(a)));
  return (
    changes.length > 0 && (
      <details open={changes.some(({ note }) => note)}>
        <summary>{counted(changes.length, 'change')}, as a list</summary>
        <ul className="stack">
          {changes.map((item) => (
            <li key={item.id}>
              <button type="button" className="replan-link" onClick={() => onChoose(item.id)}>
                {item.title}
              </button>
              <Move item={item} board={board} />
            </li>
          ))}
        </ul>
      </details>
    )
  );
}

/** One session, and where to pin it. */
export function Chosen({ item, board, pin, ask }: { item: BoardItem; board: Board; pin?: Place; ask: Ask }): ReactNode {
  const { time, now } = useSession();
  const box = useRef<HTMLElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: 'nearest' }), []);
  const rooms = board.rooms.filter(({ id, closed }) => !closed || id === item.to?.room);
  const [edits, setEdits] = useState<Partial<Place>>({});
  const place = { ...(pin ?? item.to ?? { room: rooms[0]?.id ?? '', start: item.start }), ...edits };
  const others = item.starts ?? board.items.filter(isSession).map(({ start }) => start);
  const starts = [...new Set([item.start, place.start, ...others])].filter((start) => start > now).sort();
  const capacity = rooms.find(({ id }) => id === place.room)?.capacity;
  const people = item.people.map((key) => board.people[key] ?? key);

  return (
    <section ref={box} className="card stack" aria-label={`Place of ${item.title}`}>
      <div>
        <strong>{item.title}</strong>
        <p className="small">{[counted(item.seats, 'seat'), people.join(', ')].filter(Boolean).join(' · ')}</p>
        <Move item={item} board={board} />
      </div>
      {ask && (
        <div className="replan-fields">
          <Field
            label="Room"
            validationState="warning"
            validationMessage={capacity !== undefined && capacity < item.seats ? 'Too few seats' : undefined}
          >
            <Select value={place.room} onChange={(_, { value }) => setEdits({ ...edits, room: value })}>
              {rooms.map(({ id, name, capacity: seats, features }) => (
                <option key={id} value={id}>
                  {[name, seats !== undefined && `${seats} seats`, ...features].filter(Boolean).join(', ')}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Time">
            <Select value={place.start} onChange={(_, { value }) => setEdits({ ...edits, start: value })}>
              {starts.map((start) => (
                <option key={start} value={start}>
                  {time.moment(start)}
                </option>
              ))}
            </Select>
          </Field>
        </div>
      )}
      {ask && (
        <div className="row wrap">
          <Button onClick={() => ask({ do: 'pin', item: item.id, place })}>Pin and plan again</Button>
          {pin && (
            <Button onClick={() => ask({ do: 'pin', item: item.id, place: null }).then(() => setEdits({}))}>
              Unpin
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
