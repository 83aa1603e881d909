import type { ReplyOf } from '../../core/api/index.ts';
import type { ServedType, SpecialistView, Switching } from '../../core/api/plug-ins.ts';
import { beyond } from '../../core/capabilities.ts';
import { Refusal } from '../../core/errors.ts';
import type { Settings } from '../../core/settings.ts';
import { validate } from '../../core/validate.ts';
import { fieldsOf } from '../plugin-host/schemas.ts';
import { BY_USER, type Space, type Transaction } from '../space.ts';
import type { Registered, Roster } from './registry.ts';

// What a user sees of the specialists, and chooses among them.

function viewOf(roster: Roster, { name, title, about = '', taskTypes, contents, plugIn }: Registered): SpecialistView {
  return {
    name,
    title,
    about,
    standing: roster.standing(name),
    taskTypes: [...taskTypes],
    plugIn: plugIn && {
      capabilities: plugIn.capabilities,
      settingFields: fieldsOf(plugIn.settings),
      settings: roster.switchOf(name)?.settings ?? {},
      taskFields: fieldsOf(contents),
    },
  };
}

export async function listSpecialists(space: Space): Promise<ReplyOf<'GET /specialists'>> {
  const roster = await space.specialists();
  const asleep = await space.read.tasks
    .list({ show: 'open' })
    .then((open) => open.filter(({ state }) => state === 'HIBERNATED'));
  const servedType = (type: string): ServedType => ({
    type,
    picked: roster.forType(type)?.name ?? '',
    among: roster.all.filter(({ taskTypes }) => taskTypes.includes(type)),
    stranded: asleep.filter((task) => task.type === type && !roster.forTask(task)).length,
  });
  return {
    specialists: roster.installed.map((specialist) => viewOf(roster, specialist)),
    types: [...new Set(roster.all.flatMap(({ taskTypes }) => taskTypes))].map(servedType),
  };
}

async function save(tx: Transaction, change: Partial<Pick<Settings, 'specialists' | 'picks'>>): Promise<void> {
  const user = await tx.account.get();
  await tx.account.save({ ...user, settings: { ...user.settings, ...change } });
  await tx.record('settings.changed', BY_USER, null, { setting: Object.keys(change) });
}

export async function switchSpecialist(tx: Transaction, name: string, { on, ...given }: Switching): Promise<void> {
  const specialist = tx.specialists.installed.find((one) => one.name === name);
  if (!specialist) throw new Refusal('not-found', 'There is no such specialist.');
  const { title, plugIn } = specialist;
  const { settings = {}, agreed = [] } = { ...tx.specialists.switchOf(name), ...given };
  if (on && tx.specialists.standing(name) === 'not-allowed')
    throw new Refusal('forbidden', `Your organisation does not allow ${title}.`);
  if (on && plugIn) {
    const unseen = beyond(plugIn.capabilities, agreed);
    if (unseen.length > 0) throw new Refusal('invalid', `${title} also needs your agreement to: ${unseen.join(', ')}.`);
    validate(plugIn.settings, settings);
  }
  await save(tx, { specialists: { ...tx.user.settings.specialists, [name]: { on, settings, agreed } } });
}

export async function pickSpecialist(tx: Transaction, type: string, name: string): Promise<void> {
  if (!tx.specialists.forTask({ type, specialist: name }))
    throw new Refusal('invalid', `No specialist "${name}" that is switched on serves the type "${type}".`);
  await save(tx, { picks: { ...tx.user.settings.picks, [type]: name } });
}
