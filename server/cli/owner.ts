import { Refusal } from '../../core/errors.ts';
import { isMe } from '../../core/person.ts';
import type { Survey } from '../intake/survey.ts';
import type { Radar } from '../radar.ts';
import type { Space } from '../space.ts';
import type { User } from '../store/users.ts';
import { hasData, openDataFolder } from './data-folder.ts';
import { identify } from './identity.ts';
import type { IdentityOptions } from './options.ts';

export interface OwnerOptions {
  data: string;
  me?: string[];
  json?: boolean;
}

/** The user whom `--me` names, or the only one there is. */
export async function ownerOfData(radar: Radar, me?: string[]): Promise<User> {
  const users = await radar.store.users.all();
  const [owner, second] = me ? users.filter((user) => me.some((address) => isMe(user, address))) : users;
  if (owner && !second) return owner;
  if (users.length === 0)
    throw new Refusal('not-found', 'There is no mail here yet. Read some in with "radar import PATH".');
  throw new Refusal(
    'invalid',
    `Say whose mailbox you mean with --me: ${users.map(({ email }) => email).join(' or ')}.`,
  );
}

/** Runs a command on the space of the data's owner, and closes the data afterwards. */
export async function withOwnerOfData(
  { data, me }: OwnerOptions,
  command: (space: Space) => Promise<void>,
  open = openDataFolder,
): Promise<void> {
  if (!hasData(data)) throw new Error(`There is no Radar data in ${data}. Read mail in with "radar import PATH".`);
  const radar = await open(data);
  try {
    await command(radar.space((await ownerOfData(radar, me)).id));
  } finally {
    await radar.close();
  }
}

/** The space of the export's owner. What the options say replaces what was known of them. */
export async function enrolOwner(radar: Radar, survey: Survey, options: IdentityOptions): Promise<Space> {
  // A calendar by itself belongs to whoever's mail is here already.
  const isKnown = !options.me && survey.items.length === 0 && (await radar.store.users.all()).length > 0;
  const identity = isKnown ? await ownerOfData(radar) : await identify(options, async () => survey);
  const known = (await radar.store.users.all()).find((user) => isMe(user, identity.email));
  const space = radar.space((known ?? (await radar.store.users.enrol(identity))).id);
  await space.write(({ account, user }) =>
    account.save({
      ...user,
      aliases: [...new Set([...user.aliases, ...identity.aliases])].filter((alias) => alias !== user.email),
      name: options.name ?? user.name ?? survey.people.find(({ email }) => email === user.email)?.name,
      timeZone: options.tz ?? user.timeZone,
      locale: options.locale ?? user.locale,
    }),
  );
  return space;
}
