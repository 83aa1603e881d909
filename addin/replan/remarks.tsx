import { Button, Checkbox } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { Board, Remark, Replan } from '../../core/replan.ts';
import { ConsoleLink } from '../console/link.tsx';
import { useSession } from '../shell/session.ts';
import { Pick, SpanFields, spanOf, submitting } from './fields.tsx';
import type { Ask } from './replan.tsx';

const byWords = (options: [string, string][]): [string, string][] => options.sort((a, b) => a[1].localeCompare(b[1]));

function Forms({ board, ask }: { board: Board; ask: NonNullable<Ask> }): ReactNode {
  const { timeZone } = useSession().me;
  const features = [...new Set(board.rooms.flatMap((room) => room.features))];
  const away = submitting((typed) =>
    ask({ do: 'state', remark: { kind: 'away', person: typed('person'), spans: [spanOf(typed, timeZone)] } }),
  );
  const need = submitting((typed) =>
    ask({ do: 'state', remark: { kind: 'need', sessions: [typed('session')], feature: typed('feature') } }),
  );
  return (
    <details>
      <summary>Add something that Radar does not know</summary>
      <form className="replan-fields" onSubmit={away}>
        <Pick label="Who cannot come" name="person" options={byWords(Object.entries(board.people))} />
        <SpanFields />
        <Button type="submit">Add absence</Button>
      </form>
      {features.length > 0 && (
        <form className="replan-fields" onSubmit={need}>
          <Pick label="Session" name="session" options={byWords(board.items.map(({ id, title }) => [id, title]))} />
          <Pick label="Needs" name="feature" options={byWords(features.map((one) => [one, one]))} />
          <Button type="submit">Add need</Button>
        </form>
      )}
    </details>
  );
}

const MailLink = ({ remark: { mailId } }: { remark: Remark }): ReactNode =>
  mailId && <ConsoleLink to={{ page: 'inbox', message: mailId }}>Mail</ConsoleLink>;

/** What the plan takes into account, each with a tick that takes it out. */
export function Remarks({ replan, board, ask }: { replan: Replan; board: Board; ask: Ask }): ReactNode {
  const all = [...replan.heard, ...replan.stated];
  const isIgnored = ({ id }: Remark): boolean => replan.ignored.includes(id);
  const clear = all.filter(({ kind }) => kind !== 'unclear');
  const unclear = all.filter((remark) => remark.kind === 'unclear' && !isIgnored(remark));
  return (
    <>
      {clear.length > 0 && (
        <details>
          <summary>What the plan allows for ({clear.filter((remark) => !isIgnored(remark)).length})</summary>
          <ul>
            {clear.map((remark) => (
              <li key={remark.id} className="row replan-remark">
                <Checkbox
                  className="grow"
                  label={remark.words}
                  checked={!isIgnored(remark)}
                  disabled={!ask}
                  onChange={(_, { checked }) => ask?.({ do: 'ignore', remark: remark.id, ignored: !checked })}
                />
                <MailLink remark={remark} />
              </li>
            ))}
          </ul>
        </details>
      )}
      {ask && unclear.length > 0 && (
        <details open>
          <summary>Radar could not make these out ({unclear.length})</summary>
          <ul>
            {unclear.map((remark) => (
              <li key={remark.id} className="row replan-remark">
                <span className="grow">{remark.words}</span>
                <MailLink remark={remark} />
                <Button size="small" onClick={() => ask({ do: 'ignore', remark: remark.id, ignored: true })}>
                  Seen
                </Button>
              </li>
            ))}
          </ul>
        </details>
      )}
      {ask && <Forms board={board} ask={ask} />}
    </>
  );
}
