import { CheckmarkRegular, DismissRegular, WarningRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { TraceStep, Trial, TrialCase } from '../../../core/api/rules.ts';
import { useSession } from '../../shell/session.ts';
import { counted } from '../../wording/numbers.ts';

const SHOWN_AT_FIRST = 3;

/** A trial never changes, so a place in it is a sound key. */
const numbered = <Item,>(items: Item[]): [number, Item][] => [...items.entries()];

function Step({ rule, fired, tests, did }: TraceStep): ReactNode {
  return (
    <li className="rule-step small">
      <strong>{rule}</strong>
      {numbered(tests).map(([key, { text, holds, values }]) => (
        <p key={key}>
          {holds ? (
            <CheckmarkRegular className="success" aria-label="True:" />
          ) : (
            <DismissRegular className="danger" aria-label="Not true:" />
          )}{' '}
          {text} <span className="quiet">(it is {values})</span>
        </p>
      ))}
      <p>{fired ? `So: ${did.join(' and ')}.` : 'So it does nothing.'}</p>
    </li>
  );
}

function Cases({ cases }: { cases: TrialCase[] }): ReactNode {
  const { time } = useSession();
  return (
    <ul className="entries">
      {numbered(cases).map(([key, { at, about, did, trace }]) => (
        <li key={key}>
          <p className="quiet small">
            {time.moment(at)}: {about}
          </p>
          {did.length > 0 && <p>Radar would {did.join(' and ')}.</p>}
          <details>
            <summary className="small">Step by step</summary>
            <ol className="rule-trace">
              {numbered(trace).map(([place, step]) => (
                <Step key={place} {...step} />
              ))}
            </ol>
          </details>
        </li>
      ))}
    </ul>
  );
}

export function TrialResult({ trial: { messages, total, cases, misses, clashes } }: { trial: Trial }): ReactNode {
  const more = cases.slice(SHOWN_AT_FIRST);
  return (
    <section className="stack" aria-label="Result of the trial">
      <p role="status">
        <strong>{total === 0 ? 'It would not have acted' : `It would have acted ${counted(total, 'time')}`}</strong> in{' '}
        {counted(messages, 'message')}. Nothing was changed.
      </p>
      {clashes.map((clash) => (
        <div key={clash} className="banner warning">
          <WarningRegular />
          <p>{clash}</p>
        </div>
      ))}
      {total > 0 && <Cases cases={cases.slice(0, SHOWN_AT_FIRST)} />}
      {more.length > 0 && (
        <details>
          <summary>{total > cases.length ? `The next ${more.length}` : `${more.length} more`}</summary>
          <Cases cases={more} />
        </details>
      )}
      {misses.length > 0 && (
        <details>
          <summary>Some that it would leave alone</summary>
          <Cases cases={misses} />
        </details>
      )}
    </section>
  );
}
