import { z } from 'zod';
import type { Capability } from '../../core/capabilities.ts';
import type { Mail } from '../../core/mail.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import { DAY, elapsed, instantSchema } from '../../core/time/instant.ts';
import { spanSchema } from '../../core/time/spans.ts';
import { PlugInFault } from './fault.ts';
import type { Answerer } from './process.ts';

const text = z.string().max(2000);
const span = spanSchema.refine(({ start, end }) => elapsed(start, end) <= 366 * DAY);

/** What each query needs, and takes. One that is not listed is refused. */
const QUERIES = new Map<string, [needs: Capability | null, ...takes: z.ZodType[]]>([
  ['plans', [null]],
  ['recall', [null, text]],
  ['thread', ['thread']],
  ['threadTasks', ['thread']],
  ['correspondence', ['thread']],
  ['subtasks', ['start-tasks']],
  ['parts', ['mailbox', text]],
  ['mail', ['mailbox', text]],
  ['conversation', ['mailbox', text]],
  ['mailSince', ['mailbox', instantSchema]],
  ['openTasks', ['tasks']],
  ['closedTasks', ['tasks', instantSchema]],
  ['history', ['tasks', text]],
  ['questions', ['tasks']],
  ['deeds', ['tasks', instantSchema]],
  ['briefings', ['tasks']],
  ['briefing', ['tasks', text]],
  ['calendar', ['calendar', span]],
  ['entry', ['calendar', text]],
  ['freeBusy', ['free-busy', z.array(text).max(200), span]],
  ['rooms', ['free-busy']],
  ['registers', ['registers']],
  ['usesRadar', ['people', text]],
  ['knowledge.person', ['people', text]],
  ['knowledge.relationTo', ['people', text]],
  ['knowledge.find', ['people', text]],
  ['knowledge.value', ['people', text, text]],
]);

/** The part of a context that is plain data, and the names of the queries that make up the rest. */
export type Facts = Pick<
  SpecialistContext,
  'now' | 'asOf' | 'me' | 'settings' | 'ownSettings' | 'canSend' | 'domains'
> & {
  names: string[];
};

function queriesOf(context: SpecialistContext): Map<string, (...args: unknown[]) => unknown> {
  const knowledge = Object.entries(context.knowledge).map(([name, query]) => [`knowledge.${name}`, query] as const);
  return new Map([...Object.entries(context), ...knowledge].filter(([, value]) => typeof value === 'function'));
}

export const identityOf = ({ email, aliases, name, timeZone, locale }: Facts['me']): Facts['me'] => ({
  email,
  aliases,
  name,
  timeZone,
  locale,
});

export function factsOf(context: SpecialistContext): Facts {
  const { now, asOf, me, settings, ownSettings, canSend, domains } = context;
  // Other plug-ins' settings are not this one's to see.
  const shared = { ...settings, specialists: {}, picks: {} };
  const names = [...queriesOf(context).keys()];
  return { now, asOf, me: identityOf(me), settings: shared, ownSettings, canSend, domains, names };
}

export function need(declared: readonly Capability[], capability: Capability | null): void {
  if (capability && !declared.includes(capability))
    throw new PlugInFault(`It used the capability "${capability}", which it did not declare.`);
}

const readable = (mail: Mail[]): Mail[] => mail.filter(({ withheld }) => !withheld);

/** Of mail that policy keeps unread, the user sees the sender and subject. A plug-in does not. */
const withoutBarredMail = (context: SpecialistContext): SpecialistContext => ({
  ...context,
  thread: () => context.thread().then(readable),
  correspondence: () => context.correspondence().then(readable),
  mailSince: (since) => context.mailSince(since).then(readable),
  mail: (id) => context.mail(id).then((mail) => (mail?.withheld ? undefined : mail)),
  conversation: (id) => context.conversation(id).then(({ mail, tasks }) => ({ mail: readable(mail), tasks })),
});

/** Answers a plug-in's queries from one user's context, as far as its capabilities go. */
export function answererFor(context: SpecialistContext, declared: readonly Capability[]): Answerer {
  const queries = queriesOf(withoutBarredMail(context));
  return async (name, args) => {
    const [query, terms] = [queries.get(name), QUERIES.get(name)];
    if (!query || !terms) throw new PlugInFault('It made a query that plug-ins do not have.');
    const [capability, ...takes] = terms;
    need(declared, capability);
    const parsed = takes.map((schema, index) => schema.safeParse(args[index]));
    if (parsed.some(({ success }) => !success)) throw new PlugInFault(`It called ${name} with wrong arguments.`);
    return query(...parsed.map(({ data }) => data));
  };
}
