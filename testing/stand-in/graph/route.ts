import { randomBytes } from 'node:crypto';
import type { Caller, Need } from './access.ts';
import type { GraphStandIn } from './index.ts';
import type { Mailbox } from './mailbox.ts';

export class GraphError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
  ) {
    super(code);
  }
}

export const newId = (): string => `AAk${randomBytes(17).toString('base64url')}=`;

export function found<Thing>(thing: Thing | undefined, code = 'ErrorItemNotFound'): Thing {
  if (thing === undefined) throw new GraphError(404, code);
  return thing;
}

export interface Call<Body = unknown> {
  graph: GraphStandIn;
  caller: Caller;
  /** The mailbox that the path names. Reading it on any other path is a 404. */
  readonly mailbox: Mailbox;
  url: URL;
  params: string[];
  body: Body;
  prefer: string;
  ifMatch?: string;
}

export interface Route {
  /** Such as `GET ~/messages/*`, where `~` is a mailbox. */
  at: string;
  needs: Need;
  /** The schema's names for the body, which is a type or `action NAME`, and for the reply or its items. */
  takes?: string;
  gives?: string;
  status?: number;
  answer(call: Call<never>): object | string | undefined;
}

export const route = <Body = unknown>(
  at: string,
  needs: Need,
  shape: Pick<Route, 'takes' | 'gives' | 'status'>,
  answer: (call: Call<Body>) => object | string | undefined,
): Route => ({ at, needs, ...shape, answer });

export const option = ({ url }: Call, name: string): string => url.searchParams.get(name) ?? '';

export const pageSize = (call: Call, usual = 10): number =>
  Math.min(Number(option(call, '$top') || /maxpagesize=(\d+)/.exec(call.prefer)?.[1] || usual), call.graph.longestPage);

export function selected<Item extends object>(item: Item, fields: string): Partial<Item> {
  if (!fields) return item;
  const wanted = ['id', '@odata.etag', 'singleValueExtendedProperties', ...fields.split(',')];
  return Object.fromEntries(Object.entries(item).filter(([name]) => wanted.includes(name))) as Partial<Item>;
}

export function page(call: Call, items: object[]): object {
  const start = Number(option(call, '$skip'));
  const end = start + pageSize(call);
  const next = new URL(call.url);
  next.searchParams.set('$skip', String(end));
  return {
    value: items.slice(start, end).map((item) => selected(item, option(call, '$select'))),
    ...(end < items.length && { '@odata.nextLink': next.href }),
  };
}

/** The strings of a `$filter`, which must have one of the forms that the route knows. `?` stands for a string. */
export function filterValues(filter: string, ...forms: string[]): string[] {
  const literal = /'((?:[^']|'')*)'/g;
  if (!forms.includes(filter.replace(literal, '?'))) throw new GraphError(400, 'BadRequest');
  return [...filter.matchAll(literal)].map(([, text = '']) => text.replaceAll("''", "'"));
}

type Marked = { singleValueExtendedProperties?: { id?: string; value?: string | null }[] | null };

export function markedAs(filter: string): (item: Marked) => boolean {
  const [id, value] = filterValues(filter, 'singleValueExtendedProperties/any(p: p/id eq ? and p/value eq ?)');
  return (item) => item.singleValueExtendedProperties?.some((one) => one.id === id && one.value === value) ?? false;
}
