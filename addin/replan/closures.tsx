import { Button } from '@fluentui/react-components';
import { type ReactNode, useState } from 'react';
import type { Closure } from '../../core/replan.ts';
import { useReply } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';
import { Pick, SpanFields, spanOf, submitting } from './fields.tsx';
import type { Ask } from './replan.tsx';

function ClosureForm({ onClose }: { onClose(closure: Closure): Promise<boolean> }): ReactNode {
  const { timeZone } = useSession().me;
  const { rooms } = useReply('GET /replans/rooms', {}).data ?? {};
  if (!rooms) return null;
  if (rooms.length === 0) return <p className="quiet">Radar knows of no rooms, so it has nothing to plan with.</p>;
  const places = [
    ...[...new Set(rooms.flatMap(({ building }) => building || []))].map((building) => ({
      label: `all of ${building}`,
      rooms: rooms.filter((room) => room.building === building).map(({ email }) => email),
    })),
    ...rooms.map(({ name, email }) => ({ label: name, rooms: [email] })),
  ];
  const submit = submitting(async (typed) => {
    const place = places[Number(typed('place'))];
    return place !== undefined && onClose({ ...place, span: spanOf(typed, timeZone) });
  });
  return (
    <form className="replan-fields" onSubmit={submit}>
      <Pick label="What is closed" name="place" options={places.map(({ label }, index) => [String(index), label])} />
      <SpanFields />
      <Button type="submit">Plan without it</Button>
    </form>
  );
}

export function Closures({ closures, ask, isNeeded }: { closures: Closure[]; ask: Ask; isNeeded: boolean }): ReactNode {
  const { time } = useSession();
  const [isAdding, setAdding] = useState(false);
  const add = async (closure: Closure): Promise<boolean> => {
    const worked = (await ask?.({ do: 'close', closure })) ?? false;
    setAdding(!worked);
    return worked;
  };
  return (
    <div>
      {closures.map(({ label, span }, index) => (
        <p key={`${label} ${span.start} ${span.end}`}>
          Closed: {label}, {time.window(span)}{' '}
          {ask && (
            <button
              type="button"
              className="replan-link small"
              aria-label={`Open again: ${label}`}
              onClick={() => ask({ do: 'reopen', closure: index })}
            >
              Open again
            </button>
          )}
        </p>
      ))}
      {ask &&
        (isAdding || isNeeded ? (
          <ClosureForm onClose={add} />
        ) : (
          <button type="button" className="replan-link small" onClick={() => setAdding(true)}>
            Close more rooms
          </button>
        ))}
    </div>
  );
}
