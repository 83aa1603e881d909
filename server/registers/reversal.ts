import type { ActionOf } from '../../core/action.ts';
import { writtenIn } from '../../core/ports/registers.ts';
import {
  cell,
  changedColumns,
  changesInWords,
  locateRows,
  nameOfRow,
  type Register,
  type Row,
  type RowChange,
} from '../../core/register.ts';
import type { Reversal } from '../history/reversal.ts';

/** Rows by name. A name that several rows share finds none. */
function byName(rows: Row[]): Map<string, Row | null> {
  const named = new Map<string, Row | null>();
  for (const row of rows) named.set(nameOfRow(row), named.has(nameOfRow(row)) ? null : row);
  return named;
}

/** Where only other fields of the row have been edited since, Radar's own can still go back. */
function overLaterEdit(change: RowChange, row: Row | null | undefined): RowChange | undefined {
  const fields = changedColumns(change);
  if (!row || !change.after || fields.some((field) => cell(row, field) !== cell(change.before, field)))
    return undefined;
  return { before: row, after: { ...row, ...Object.fromEntries(fields.map((one) => [one, cell(change.after, one)])) } };
}

/** Takes back what Radar wrote, except where someone has edited it since. */
export function reversalOfUpdate(
  action: ActionOf<'update-record'>,
  ref: string | undefined,
  register: Register | undefined,
): Reversal {
  const { name } = action.register;
  if (!register || register.problem) {
    const why = register?.problem ?? 'It is no longer among your registers.';
    return { actions: [], lines: [`“${name}” stays as it is. ${why}`] };
  }
  const written = writtenIn(ref);
  const inverse = action.changes.map(({ before, after }, i) => ({ before: after, after: before, ...written.rows[i] }));
  const [places, named] = [locateRows(register.rows, inverse), byName(register.rows)];
  const outcomes = inverse.map((change, index) => {
    const who = nameOfRow(change.before ?? change.after ?? {});
    if (!change.before) return { who, change: named.get(who) ? undefined : change };
    return { who, change: places[index] === -1 ? overLaterEdit(change, named.get(who)) : change };
  });
  const changes = outcomes.flatMap(({ change }) => change ?? []);
  const kept = outcomes
    .filter(({ change }) => !change)
    .map(({ who }) => `${who} in “${name}” has been changed by someone since, and stays as it is.`);
  if (changes.length === 0) return { actions: [], lines: kept };
  const how = written.commit ? ', in a new commit' : '';
  return {
    actions: [{ ...action, changes }],
    lines: [`“${name}” will be changed back${how}: ${changesInWords(changes)}.`, ...kept],
  };
}
