import type { ReactNode } from 'react';
import { cell, changedColumns, nameOfRow, type RowChange } from '../../core/register.ts';
import './records.css';

function Change({ change }: { change: RowChange }): ReactNode {
  const { before, after } = change;
  const empty = <span className="quiet">empty</span>;
  return (
    <table className="record-change">
      <caption>
        {before ? !after && 'Remove ' : 'Add '}
        {nameOfRow(before ?? after ?? {})}
      </caption>
      <thead>
        <tr>
          <th scope="col">Field</th>
          {before && <th scope="col">Before</th>}
          {after && <th scope="col">After</th>}
        </tr>
      </thead>
      <tbody>
        {changedColumns(change).map((column) => (
          <tr key={column}>
            <th scope="row">{column}</th>
            {before && <td>{cell(before, column) ? <del>{cell(before, column)}</del> : empty}</td>}
            {after && <td>{cell(after, column) ? <ins>{cell(after, column)}</ins> : empty}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export default function BeforeAfter({ changes }: { changes: RowChange[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, and must do so by keyboard too
    <section className="record-changes stack" aria-label="Before and after" tabIndex={0}>
      {changes.map((change) => (
        <Change key={JSON.stringify(change)} change={change} />
      ))}
    </section>
  );
}
