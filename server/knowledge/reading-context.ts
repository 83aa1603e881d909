import { participantsOf } from '../../core/mail.ts';
import type { Delivery, Message } from '../../core/message.ts';
import type { KnownPerson, ReadingContext } from '../../core/reading.ts';
import type { Space } from '../space.ts';
import { aboutPeople, consult, ROOMS } from './directory.ts';
import { World } from './world.ts';

/** Besides those on the mail. With more, a first name would seldom be one person's. */
const CLOSEST = 50;
/** Of a crowd, only the first few are looked up before the mail is read. */
const LOOKED_UP = 25;

/** What the extractors know while they read these messages. A directory that fails leaves what was known before. */
export async function readingContext(space: Space, deliveries: Delivery[]): Promise<Omit<ReadingContext, 'own'>> {
  const messages = deliveries.map(({ message }) => message);
  const addressesOn = (message: Message): string[] => participantsOf(message).map(({ email }) => email);
  const foremost = messages.flatMap((message) => addressesOn(message).slice(0, LOOKED_UP));
  await consult(space, [...(await aboutPeople(space, foremost)), ROOMS]);

  const world = await World.of(space);
  const { sheet } = world;
  // A zone guessed from earlier mail must not outvote the offset on the mail in hand.
  const stamped = new Set(messages.filter(({ utcOffset }) => utcOffset).map(({ from }) => from.email));
  const present = new Set(messages.flatMap(addressesOn));

  // Writing to the user under someone's name is not enough to be taken for them.
  const trusted = (email: string): boolean =>
    world.relationTo(email) !== 'outsider' || world.correspondence(email).wrote > 0;

  function known(email: string): KnownPerson {
    const [main, { name, timeZone }] = [world.mainAddress(email), world.profile(email)];
    const guessed = sheet.best(main, 'timeZone')?.source === 'learned' && !world.inherited(main, 'timeZone');
    const usable = !guessed || (present.has(email) && !stamped.has(email));
    const names = trusted(main) && { name, aliases: sheet.value(main, 'nicknames') };
    return { email, ...names, timeZone: usable ? timeZone : undefined };
  }

  const mains = new Set([...present].map((email) => world.mainAddress(email)));
  const closest = world.contacts.filter((email) => !mains.has(email) && trusted(email)).slice(0, CLOSEST);
  const { id, settings, ...me } = await space.read.account.get();
  return { me, people: [...present, ...closest].map(known), rooms: world.rooms };
}
