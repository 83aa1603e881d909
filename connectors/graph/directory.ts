import type { MailTips, User } from '@microsoft/microsoft-graph-types';
import type { Colleague, DirectoryPort } from '../../core/ports/connector.ts';
import { HOUR, type Instant, later, systemClock } from '../../core/time/instant.ts';
import { type Graph, type Page, path, quoted } from './client.ts';
import { orMissing } from './failures.ts';
import { freeBusy } from './free-busy.ts';
import { fromGraphTime } from './times.ts';

const MOST_MATCHES = 25;

/** Guests stand in the directory too, and are outsiders. */
const isColleague = ({ mail, userPrincipalName }: User): boolean =>
  Boolean(mail) && !userPrincipalName?.includes('#EXT#');

function toColleague({ mail, displayName, officeLocation, proxyAddresses }: User): Colleague {
  const email = mail?.toLowerCase() ?? '';
  const aliases = (proxyAddresses ?? [])
    .flatMap((address) => /^smtp:(.+)/.exec(address.toLowerCase())?.[1] ?? [])
    .filter((alias) => alias !== email);
  return {
    email,
    name: displayName ?? undefined,
    office: officeLocation ?? undefined,
    ...(aliases.length > 0 && { aliases }),
  };
}

export function directory(graph: Graph): DirectoryPort {
  const seesAll = graph.may('managers');
  const select = `$select=id,mail,displayName,userPrincipalName${seesAll ? ',officeLocation,proxyAddresses' : ''}`;

  async function matching(conditions: string[]): Promise<User[]> {
    const query = path`$filter=${conditions.join(' or ')}&$top=${MOST_MATCHES}`;
    return (await graph.get<Page<User>>(`/users?${query}&${select}`)).value.filter(isColleague);
  }

  async function userAt(email: string): Promise<User | undefined> {
    const byAlias = seesAll ? [`proxyAddresses/any(p: p eq ${quoted(`smtp:${email}`)})`] : [];
    return email ? (await matching([`mail eq ${quoted(email)}`, ...byAlias]))[0] : undefined;
  }

  async function managerOf({ id = '' }: User): Promise<string | undefined> {
    if (!seesAll) return undefined;
    return (await graph.get<User>(path`/users/${id}/manager?$select=mail`).catch(orMissing))?.mail?.toLowerCase();
  }

  /** The directory has no zones, but working hours do, whatever time is asked about. */
  async function zoneOf(email: string): Promise<string | undefined> {
    if (!graph.may('calendar')) return undefined;
    const start = systemClock();
    const [answer] = await freeBusy(graph).of([email], { start, end: later(start, HOUR) });
    return answer && 'hours' in answer ? answer.hours?.zone : undefined;
  }

  async function awayUntil(email: string): Promise<Instant | null> {
    const question = { EmailAddresses: [email], MailTipsOptions: 'automaticReplies' };
    const replies = (await graph.ask<MailTips>('~/getMailTips', question))[0]?.automaticReplies;
    return replies?.message && replies.scheduledEndTime ? fromGraphTime(replies.scheduledEndTime) : null;
  }

  return {
    async person(email) {
      const user = await userAt(email);
      if (!user) return null;
      const colleague = toColleague(user);
      const [manager, timeZone] = await Promise.all([managerOf(user), zoneOf(colleague.email)]);
      return { ...colleague, manager, timeZone };
    },

    async reportsOf(email) {
      const boss = seesAll ? await userAt(email) : undefined;
      if (!boss) return [];
      const reports = await graph.all<User>(`${path`/users/${boss.id ?? ''}/directReports`}?${select}`);
      return reports.filter(isColleague).map((user) => ({ ...toColleague(user), manager: toColleague(boss).email }));
    },

    async search(name) {
      if (!name.trim()) return [];
      const fields = ['displayName', 'givenName', 'surname'];
      return (await matching(fields.map((field) => `startswith(${field},${quoted(name.trim())})`))).map(toColleague);
    },

    ...(graph.may('readMail') && { awayUntil }),
  };
}
