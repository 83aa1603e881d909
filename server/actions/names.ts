import type { Action, Plan } from '../../core/action.ts';
import { domainOf } from '../../core/person.ts';
import { Sheet } from '../knowledge/sheet.ts';
import type { UserTables } from '../store/store.ts';

/** What to call each address that has a better name. */
export type Names = ReadonlyMap<string, string>;

function addressesIn(action: Action): string[] {
  if ('mail' in action) return [...action.mail.to, ...action.mail.cc];
  if ('event' in action) return [...action.event.attendees, action.event.room ?? []].flat();
  if (action.do === 'move') return [...action.entry.attendees, action.to.attendees ?? [], action.to.room ?? []].flat();
  return action.do === 'cancel' ? action.entry.attendees : [];
}

/** Anyone can put a colleague's name on a mail, so a name hides an address only on the directory's word, at the user's own domain. */
export async function namesIn({ facts, account }: UserTables, plans: Plan[]): Promise<Names> {
  const emails = plans.flatMap(({ steps }) => steps.flatMap(({ action }) => addressesIn(action)));
  const names = new Map<string, string>();
  if (emails.length === 0) return names;
  const [sheet, me] = [new Sheet(await facts.about(emails)), await account.get()];
  for (const about of emails) {
    const [room, name] = [sheet.value(about, 'room'), sheet.value(about, 'name')];
    const isListed = sheet.held({ about, property: 'name', source: 'directory' })?.value;
    if (room) names.set(about, room);
    else if (name) names.set(about, isListed && domainOf(about) === domainOf(me.email) ? name : `${name} (${about})`);
  }
  return names;
}
