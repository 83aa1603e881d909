import type { MailboxSettings, MailTips, User } from '@microsoft/microsoft-graph-types';
import { permits } from './access.ts';
import { workingHoursOf } from './calendar-routes.ts';
import { written } from './clock-times.ts';
import type { Mailbox } from './mailbox.ts';
import { type Call, filterValues, found, GraphError, option, page, route, selected } from './route.ts';

const userOf = ({ id, owner: { email, name = email, aliases = [], office, guest } }: Mailbox): User => ({
  id,
  mail: email,
  displayName: name,
  givenName: name.split(' ')[0],
  surname: name.split(' ').at(-1),
  userPrincipalName: guest ? `${email.replace('@', '_')}#EXT#@tenant.example` : email,
  officeLocation: office ?? null,
  proxyAddresses: [`SMTP:${email}`, ...aliases.map((alias) => `smtp:${alias}`)],
});

function matching(call: Call): User[] {
  const filter = option(call, '$filter');
  if (/proxyAddresses|officeLocation/.test(call.url.search) && !permits(call.caller, 'readUsers')) {
    throw new GraphError(403, 'Authorization_RequestDenied');
  }
  const [text = '', alias] = filterValues(
    filter,
    '',
    'mail eq ?',
    'mail eq ? or proxyAddresses/any(p: p eq ?)',
    'startswith(displayName,?) or startswith(givenName,?) or startswith(surname,?)',
  ).map((value) => value.toLowerCase());
  return call.graph.mailboxes
    .map(userOf)
    .filter(({ mail, proxyAddresses, displayName, surname }) =>
      filter.startsWith('mail')
        ? mail?.toLowerCase() === text || proxyAddresses?.some((one) => one.toLowerCase() === alias)
        : [displayName, surname].some((name) => name?.toLowerCase().startsWith(text)),
    );
}

const named = ({ graph, params }: Call): Mailbox => found(graph.mailboxOf(params[0] ?? ''), 'Request_ResourceNotFound');

export const peopleRoutes = [
  route('GET /users', 'readNames', { gives: 'user' }, (call) => page(call, matching(call))),
  route('GET /users/*/manager', 'readUsers', { gives: 'user' }, (call) => {
    const manager = found(call.graph.mailboxOf(named(call).owner.manager ?? ''), 'Request_ResourceNotFound');
    return selected(userOf(manager), option(call, '$select'));
  }),
  route('GET /users/*/directReports', 'readUsers', { gives: 'user' }, (call) =>
    page(call, call.graph.mailboxes.filter(({ owner }) => owner.manager === named(call).owner.email).map(userOf)),
  ),
  route('GET /places/microsoft.graph.room', 'readPlaces', { gives: 'room' }, (call) => {
    const start = Number(option(call, '$skip'));
    return { value: call.graph.rooms.slice(start, start + 100).map(({ room }) => room) };
  }),
  route(
    'GET ~/mailboxSettings',
    'readSettings',
    { gives: 'mailboxSettings' },
    ({ mailbox: { owner } }): MailboxSettings => ({
      timeZone: owner.timeZone ?? 'UTC',
      workingHours: workingHoursOf(owner),
      userPurpose: 'user',
    }),
  ),
  route<{ EmailAddresses: string[] }>(
    'POST ~/getMailTips',
    'readMail',
    { takes: 'action getMailTips', gives: 'mailTips' },
    (call) => ({
      value: call.body.EmailAddresses.map((address): MailTips => {
        const away = call.graph.mailboxOf(address)?.owner.away;
        const end = away?.until && { scheduledEndTime: written(away.until) };
        return { emailAddress: { address }, automaticReplies: { message: away ? 'I am away.' : '', ...end } };
      }),
    }),
  ),
];
