import type { Action } from '../../core/action.ts';
import { addressesOf, domainOf, type Identity } from '../../core/person.ts';
import type { UserPolicy } from '../../core/policy.ts';
import type { Connector } from '../../core/ports/connector.ts';

export const domainsOf = (me: Identity, { domains }: Connector): readonly string[] =>
  domains ?? addressesOf(me).map(domainOf);

export function outsiderTest(me: Identity, connector: Connector): (email: string) => boolean {
  const domains = domainsOf(me, connector);
  return (email) => !domains.includes(domainOf(email));
}

/** For the policy's limits. Aliases do not count here, since a user can give themselves any. */
export const outsiderByPolicy = (
  me: Identity,
  policy: UserPolicy,
  { domains }: Connector,
): ((email: string) => boolean) =>
  outsiderTest(me, { domains: [...(domains ?? [domainOf(me.email)]), ...policy.domains] });

/** The people who will hear of an action. */
export function reachedBy(action: Action): string[] {
  switch (action.do) {
    case 'send':
      return [...action.mail.to, ...action.mail.cc];
    case 'book':
      return action.event.attendees;
    case 'move':
      return [...new Set([...action.entry.attendees, ...(action.to.attendees ?? [])])];
    case 'cancel':
      return action.entry.attendees;
    case 'respond':
      return [...new Set([action.entry.organizer ?? [], action.entry.attendees].flat())];
    default:
      return [];
  }
}

/** The people whom an action is meant for, though a draft or a hold reaches none of them yet. */
export function meantFor(action: Action): string[] {
  if (action.do === 'draft') return [...action.mail.to, ...action.mail.cc];
  return action.do === 'hold' ? action.event.attendees : reachedBy(action);
}
