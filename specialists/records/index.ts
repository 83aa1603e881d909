import type { Plan } from '../../core/action.ts';
import { correctionSchema, LESSONS, lessonsIn } from '../../core/api/registers.ts';
import { REFUSE } from '../../core/dialog.ts';
import type { Mail } from '../../core/mail.ts';
import { nameOf } from '../../core/person.ts';
import { writtenIn } from '../../core/ports/registers.ts';
import { cell, changedColumns, locateRows, nameOfRow, type Register, type RowChange } from '../../core/register.ts';
import type { Effect, Outcome, Specialist, SpecialistContext } from '../../core/specialist.ts';
import { isOnlyWatched } from '../../core/task-states.ts';
import { type RecordUpdate, recordUpdateSchema } from './contents.ts';
import { enquiry } from './letters.ts';
import { absorbed, letterOf, spot, TYPE } from './mail.ts';
import { DOUBTS, propose, UPDATE } from './propose.ts';
import { doubtIn } from './questions.ts';
import type { Edit } from './reading/edits.ts';
import { type Correction, changeOf, readCorrection } from './reading/index.ts';
import { only } from './reading/text.ts';

type Result = Outcome<RecordUpdate>;

interface Turn {
  contents: RecordUpdate;
  /** The task's mail, and all that its sender has written in the thread since. */
  mails: Mail[];
  registers: Register[];
  context: SpecialistContext;
}

const MOST_LESSONS = 200;

const leftToUser = (contents: RecordUpdate, progress: string): Result => ({
  contents: { ...contents, proposed: false },
  progress,
  step: 'fill-in',
});

const withEffects = (result: Result, effects: Effect[]): Result => ({
  ...result,
  effects: [...effects, ...(result.effects ?? [])],
});

async function readings({ contents: { chosen }, mails: [first, ...later], registers, context }: Turn) {
  if (!first) return [];
  const open = registers.filter(({ id, problem }) => !problem && id === (chosen.register ?? id));
  const lessons = lessonsIn(await context.recall(LESSONS));
  return readCorrection(await letterOf([first, ...later], context), open, lessons, chosen.row);
}

/** Remembers that the mail's words for a field meant another column than Radar thought, or knew. */
async function lessonFrom({ context }: Turn, register: string, edit?: Edit, column?: string): Promise<Effect[]> {
  if (!edit?.words || !column || edit.column === column || !context.settings.learning) return [];
  const { words } = edit;
  const others = lessonsIn(await context.recall(LESSONS)).filter(
    (one) => one.register !== register || one.words !== words,
  );
  return [{ kind: 'remember', key: LESSONS, value: [...others, { register, words, column }].slice(-MOST_LESSONS) }];
}

async function work(turn: Turn): Promise<Result> {
  const { contents, mails, registers, context } = turn;
  const [[found, ...others], [mail]] = [await readings(turn), mails];
  if (!found || !mail) {
    const broken = registers.find(({ problem }) => problem);
    return leftToUser(contents, broken ? `“${broken.name}” cannot be read. ${broken.problem}` : 'On your list');
  }
  const edits = found.edits.map((edit) => ({ ...edit, column: edit.column ?? contents.chosen.column }));
  const reading: Correction = { ...found, edits };
  const change = others.length === 0 ? changeOf(reading) : undefined;
  const merged = mails.flatMap(absorbed);
  if (change && changedColumns(change).length === 0)
    return leftToUser(contents, `“${found.register.name}” already says what Radar read in the mail`);
  if (change) return withEffects(propose(contents, found.register, change, { mail, context }), merged);
  const doubt = doubtIn([reading, ...others], nameOf(mail.from));
  const known = changeOf({ ...reading, edits: edits.filter(({ column, value }) => column && value !== undefined) });
  const draft = { register: found.register.id, change: known };
  return {
    contents: { ...contents, draft, proposed: false, offered: doubt.key === 'row' ? found.rows : undefined },
    progress: 'Radar needs to know more',
    step: 'read',
    effects: [
      ...merged,
      ...[...DOUBTS, UPDATE].map((key) => ({ kind: 'withdraw', key }) as const),
      { kind: 'ask', ...doubt },
    ],
  };
}

async function takeAnswer(turn: Turn, key: string, choice: string): Promise<Result> {
  const { contents, mails, context } = turn;
  if (choice === 'sender' && mails[0]) {
    const effects: Effect[] = [{ kind: 'act', key: 'enquiry', actions: [enquiry(mails[0], context)] }];
    return { progress: `Asking ${nameOf(mails[0].from)} for the details`, step: 'read', effects };
  }
  if (choice === REFUSE || key === 'details') return leftToUser(contents, 'For you to fill in');
  const answer = key === 'row' ? contents.offered?.[Number(choice.slice(1))] : choice.slice(1);
  const [reading] = key === 'column' ? await readings(turn) : [];
  const homeless = reading?.edits.find(({ column }) => !column);
  const chosen = { register: contents.draft?.register, ...contents.chosen, [key]: answer };
  const result = await work({ ...turn, contents: { ...contents, chosen } });
  return withEffects(result, await lessonFrom(turn, reading?.register.id ?? '', homeless, choice.slice(1)));
}

/** The user has filled in the form. */
async function takeCorrection(turn: Turn, id: string, change: RowChange): Promise<Result> {
  const { contents, mails, registers, context } = turn;
  const register = registers.find((one) => one.id === id);
  if (!register) return {};
  const [reading] = await readings({ ...turn, contents: { ...contents, chosen: { register: id } } });
  const column = change.before && change.after ? only(changedColumns(change)) : undefined;
  const result = propose({ ...contents, spotted: false }, register, change, { mail: mails[0], context });
  return withEffects(result, await lessonFrom(turn, id, only(reading?.edits ?? []), column));
}

/** The row was edited while the change waited. The same fields are set in the row as it now is, if the user agrees. */
function afterEdit({ contents, mails: [mail], registers, context }: Turn, reason: string): Result {
  const { register: id, change } = contents.draft ?? {};
  const register = registers.find((one) => one.id === id);
  if (!register || !change?.before || locateRows(register.rows, [change])[0] !== -1)
    return leftToUser(contents, reason);
  const name = nameOfRow(change.before);
  const before = only(register.rows.filter((row) => nameOfRow(row) === name));
  if (!before)
    return withEffects(leftToUser(contents, reason), [{ kind: 'tell', text: `${reason} Nothing was written.` }]);
  const values = Object.fromEntries(changedColumns(change).map((column) => [column, cell(change.after, column)]));
  const again = { before, after: change.after && { ...before, ...values } };
  if (changedColumns(again).length === 0)
    return { effects: [{ kind: 'finish', state: 'COMPLETED', reason: 'Someone has made this change meanwhile' }] };
  return propose(contents, register, again, {
    mail,
    context,
    because: `${reason} This is the entry as it now stands.`,
  });
}

function afterPlan(turn: Turn, { steps: [update], state, reason }: Plan): Result {
  if (update?.state === 'done' && update.action.do === 'update-record') {
    const { commit, uncommitted } = writtenIn(update.ref);
    const done = `Updated “${update.action.register.name}”${commit ? `, commit ${commit.slice(0, 7)}` : ''}`;
    const notices: Effect[] = uncommitted
      ? [{ kind: 'tell', text: `${done}, but did not commit it. ${uncommitted}` }]
      : [];
    return { effects: [...notices, { kind: 'finish', state: 'COMPLETED', reason: done }] };
  }
  if (state === 'dropped') return {};
  return state === 'stale' ? afterEdit(turn, reason ?? '') : leftToUser(turn.contents, reason ?? 'Nothing was changed');
}

/** Keeps the user's registers up to date from the corrections that people mail. */
export const records: Specialist<RecordUpdate> = {
  name: 'records',
  title: 'Records',
  about: 'Updates your registers, such as a staff page or a speaker list, from corrections that people mail you.',
  taskTypes: [TYPE],
  contents: recordUpdateSchema,
  recipe: [
    { step: 'read', gloss: 'Find the entry, the field and the new value' },
    { step: 'fill-in', gloss: 'Say what should change', by: 'user' },
    { step: 'write', gloss: 'Change the register and thank the sender' },
  ],
  wakesOn: ['register.added'],
  watch: { events: ['mail.read'], run: spot },

  async run({ contents, state, sourceId }, trigger, context) {
    if (isOnlyWatched(state)) return {};
    const thread = await context.thread();
    const source = thread.find(({ id }) => id === sourceId);
    const later = thread.filter(({ from, forged }) => from.email === source?.from.email && !forged);
    const mails = source ? [source, ...later.filter((mail) => mail !== source && mail.sentAt >= source.sentAt)] : [];
    const turn = { contents, mails, registers: await context.registers(), context };
    switch (trigger.kind) {
      case 'started':
        return work(turn);
      case 'mail':
        return contents.proposed || mails.length < 2 || thread.at(-1) !== mails.at(-1) ? {} : work(turn);
      case 'event':
        return contents.draft ? {} : work(turn);
      case 'answered':
        return takeAnswer(turn, trigger.key, trigger.choice);
      case 'requested': {
        const { register, change } = correctionSchema.parse(trigger.request);
        return takeCorrection(turn, register, change);
      }
      case 'acted':
        return trigger.key === UPDATE ? afterPlan(turn, trigger.plan) : {};
      default:
        return {};
    }
  },
};
