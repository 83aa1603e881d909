import type { Action } from '../../core/action.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { nameOf } from '../../core/person.ts';
import { changesInWords, nameOfRow, type Register, type RowChange } from '../../core/register.ts';
import type { Outcome, SpecialistContext } from '../../core/specialist.ts';
import type { RecordUpdate } from './contents.ts';
import { thanks } from './letters.ts';
import { hasAddress, ownRows } from './reading/rows.ts';

export const UPDATE = 'update';
export const DOUBTS = ['register', 'row', 'column', 'details'];

/** Anyone can type a name into a From line, so only an address in the row shows that it is the sender's own. */
function flagFor({ from }: Mail, register: Register, { before, after }: RowChange): string | undefined {
  const sender = `${nameOf(from)} (${from.email})`;
  if (!before) return `${sender} asks for a new entry, ${nameOfRow(after ?? {})}.`;
  if (hasAddress(before, from)) return undefined;
  return ownRows({ ...register, rows: [before] }, from).length > 0
    ? `The entry has the sender's name, but not the address ${from.email}.`
    : `${sender} is changing someone else's entry: ${nameOfRow(before)}.`;
}

/** Hands the change and the thanks to the gate, for one approval. `because` makes it ask whatever the autonomy. */
export function propose(
  contents: RecordUpdate,
  register: Register,
  change: RowChange,
  { mail, because, context }: { mail?: Mail; because?: string; context: SpecialistContext },
): Outcome<RecordUpdate> {
  const { id, name } = register;
  const asker = mail && !isOwn(mail) && mail.from.email ? mail : undefined;
  const actions: Action[] = [{ do: 'update-record', register: { id, name }, changes: [change] }];
  if (asker && !asker.forged) actions.push(thanks(asker, name, change, context));
  const unconfirmed = contents.spotted && 'Radar took this mail for a correction.';
  const askBecause = [because, asker && flagFor(asker, register, change)].filter(Boolean).join(' ') || unconfirmed;
  return {
    contents: { ...contents, draft: { register: id, change }, proposed: true, offered: undefined },
    description: `Update “${name}”: ${changesInWords([change])}`.slice(0, 200),
    progress: 'The change is ready',
    step: 'write',
    effects: [
      ...DOUBTS.map((key) => ({ kind: 'withdraw', key }) as const),
      { kind: 'act', key: UPDATE, actions, askBecause: askBecause || undefined },
    ],
  };
}
