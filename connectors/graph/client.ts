import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type FetchOptions, HTTPMessageHandler, ResponseType } from '@microsoft/microsoft-graph-client';
import { PortFailure } from '../../core/ports/failure.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { failureOf, GraphFailure, noAnswer } from './failures.ts';
import { inTurn } from './limit.ts';
import { allows, type FeatureName } from './permissions.ts';

export interface GraphOptions {
  /** Such as `https://graph.microsoft.com`, without the version. */
  baseUrl: string;
  /** `me` for the signed-in user, or a user's id when the app acts alone. */
  mailbox: string;
  /** It is called for every request, and may throw `PortFailure('sign-in')`. */
  getToken(): Promise<string>;
  /** The Graph permissions held. */
  granted: readonly string[];
  /** The user's zone, in which their all-day entries begin. Without it the mailbox's own setting is read. */
  timeZone?: string;
  /** The names of folders that are left unread, with the folders inside them. */
  skipFolders?: readonly string[];
  /** Carries a proxy's dispatcher. */
  fetchOptions?: { dispatcher?: unknown };
}

export interface Page<Item> {
  value: Item[];
  '@odata.nextLink'?: string;
  '@odata.deltaLink'?: string;
}

interface Call {
  method: 'get' | 'post' | 'patch' | 'delete';
  path: string;
  body?: object;
  /** It changes nothing, so it can be repeated. */
  safe: boolean;
  pageSize?: number;
  ifMatch?: string;
}

/** The pauses before a read is repeated, where Graph names none. */
const PAUSES = [50, 200, 800, 2000];
/** A longer wait is left to the server's work list, where it holds nothing up. */
const LONGEST_PAUSE = 5000;
const TIMEOUT = 2 * MINUTE;

/** A path whose values are escaped. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]): string =>
  String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** A string inside `$filter`. */
export const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

async function jsonOf<Reply>(response: Response): Promise<Reply> {
  return JSON.parse((await response.text()) || '{}');
}

/** Requests for one mailbox. A path that starts with `~` lies under the mailbox. */
export class Graph {
  private readonly sdk: Client;

  constructor(readonly options: GraphOptions) {
    // The SDK's default chain repeats POSTs, which would send a mail twice, so it is left out.
    this.sdk = Client.initWithMiddleware({
      baseUrl: options.baseUrl,
      middleware: new HTTPMessageHandler(),
      fetchOptions: { ...options.fetchOptions, redirect: 'manual' } as FetchOptions,
    });
  }

  may(feature: FeatureName): boolean {
    return allows(this.options.granted, feature);
  }

  get<Reply>(path: string, pageSize?: number): Promise<Reply> {
    return this.call({ method: 'get', path, safe: true, pageSize }, jsonOf<Reply>);
  }

  bytes(path: string): Promise<Uint8Array> {
    return this.call({ method: 'get', path, safe: true }, async (reply) => new Uint8Array(await reply.arrayBuffer()));
  }

  /** Every page of a list. The SDK's own iterator drops the headers after the first. */
  async all<Item>(path: string): Promise<Item[]> {
    const items: Item[] = [];
    for (let link: string | undefined = path; link; ) {
      const page: Page<Item> = await this.get(link, 100);
      items.push(...page.value);
      link = page['@odata.nextLink'];
    }
    return items;
  }

  /** A POST that only asks. */
  async ask<Item>(path: string, body: object): Promise<Item[]> {
    return (await this.call({ method: 'post', path, body, safe: true }, jsonOf<Page<Item>>)).value;
  }

  post<Reply>(path: string, body: object = {}): Promise<Reply> {
    return this.call({ method: 'post', path, body, safe: false }, jsonOf<Reply>);
  }

  async patch(path: string, body: object, ifMatch?: string): Promise<void> {
    await this.call({ method: 'patch', path, body, safe: false, ifMatch }, jsonOf);
  }

  async delete(path: string): Promise<void> {
    await this.call({ method: 'delete', path, safe: false }, jsonOf);
  }

  private async call<Reply>(call: Call, read: (response: Response) => Promise<Reply>): Promise<Reply> {
    const url = this.urlOf(call.path);
    const token = await this.options.getToken();
    // A pause keeps its turn, so that a throttled mailbox gets fewer requests.
    return inTurn(this.options, token, async () => {
      for (let attempt = 0; ; attempt += 1) {
        try {
          const response = await this.send(url, token, call);
          if (response.ok) return await read(response);
          throw await failureOf(response, call.safe);
        } catch (error) {
          const failure = error instanceof GraphFailure ? error : noAnswer(call.safe);
          const pause = failure.retryAfter ?? PAUSES[attempt] ?? 0;
          const mayPass = call.safe && failure.kind === 'unavailable' && attempt < PAUSES.length;
          if (!mayPass || pause > LONGEST_PAUSE) throw failure;
          await sleep(pause);
        }
      }
    });
  }

  private urlOf(target: string): string {
    const { baseUrl, mailbox } = this.options;
    const relative = target.replace(/^~/, mailbox === 'me' ? '/me' : path`/users/${mailbox}`);
    const url = new URL(relative.startsWith('/') ? `/v1.0${relative}` : relative, baseUrl);
    if (url.protocol === 'https:' && url.origin === new URL(baseUrl).origin) return url.href;
    throw new PortFailure('rejected', `Radar sends its token only over HTTPS to Graph, and not to ${url.origin}.`);
  }

  private send(url: string, token: string, { method, body, pageSize, ifMatch }: Call): Promise<Response> {
    // Without the first preference, on every request, a message's id changes when it is moved.
    const prefer = ['IdType="ImmutableId"', ...(pageSize ? [`odata.maxpagesize=${pageSize}`] : [])].join(', ');
    const request = this.sdk
      .api(url)
      .headers({ Authorization: `Bearer ${token}`, Prefer: prefer, ...(ifMatch && { 'If-Match': ifMatch }) })
      .option('signal', AbortSignal.timeout(TIMEOUT))
      .responseType(ResponseType.RAW);
    return method === 'post' || method === 'patch' ? request[method](body) : request[method]();
  }
}
