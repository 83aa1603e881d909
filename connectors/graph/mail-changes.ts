import type { HeldMail, MailChanges, MailState } from '../../core/ports/connector.ts';
import { type Instant, toInstant } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { type Graph, type Page, path } from './client.ts';
import { type GraphFailure, isServerFault, orExpired, orMissing } from './failures.ts';
import { findLandmarks, type Landmarks, sortFolders, type WantedFolder } from './folders.ts';
import { canGive, joined, LISTED, type Listed, locate, type News, newsOf, noNews, stateOf } from './messages.ts';

const PAGE = 25;
/** A delta with a date filter stops after this many messages, and does not say so. */
const FILTER_CAP = 5000;
/** A filing folder is read when its size changes, and otherwise in one round of so many. */
const FULL_ROUND = 10;

/** A message that is set aside waits twice as many rounds after each failure, up to this many. */
const LONGEST_ASIDE = 20;
const FAILURES_BEFORE_TELLING = 3;
/** How many other messages are fetched to tell one message's fault from an outage. */
const WITNESSES = 3;

/** A message on which Graph fails while it gives others. It is tried again apart, for as long as it is there. */
interface Aside {
  source: string;
  received?: string | null;
  failures: number;
  /** The round of its next try. */
  round: number;
}

interface Followed extends WantedFolder {
  link?: string;
  /** How many messages a first, filtered listing has given so far. */
  listed?: number;
}

/** The cursor. A round reads each folder that is due, and then looks for the doubtful mail. */
export interface Position {
  landmarks: Landmarks;
  folders: Followed[];
  /** The ids of the folders that the policy bars. */
  barred?: string[];
  round: number;
  due: string[];
  /** Held mail that may have left its folder. A move and a deletion look the same there. */
  doubtful: string[];
  aside?: Aside[];
}

const deltaOf = ({ id }: Followed): string => `${path`~/mailFolders/${id}/messages/delta`}?$select=${LISTED}`;

const dueAside = ({ aside = [], round }: Position): Aside[] => aside.filter((one) => one.round <= round);

const isBusy = (position: Position): boolean =>
  position.due.length + position.doubtful.length + dueAside(position).length > 0;

class Walk {
  constructor(
    private readonly graph: Graph,
    private readonly position: Position,
    private readonly since: Instant,
    private readonly held: HeldMail,
  ) {}

  async beginRound(): Promise<void> {
    const { position } = this;
    const before = new Map(position.folders.map((folder) => [folder.id, folder]));
    const { wanted, barred } = await sortFolders(this.graph, position.landmarks);
    position.barred = barred;
    position.round += 1;
    position.folders = wanted.map((folder) => ({ ...before.get(folder.id), ...folder }));
    position.due = wanted
      .filter(({ id, folder, count }) => folder !== 'filed' || this.isFullRound || count !== before.get(id)?.count)
      .map(({ id }) => id);
    for (const { id } of wanted) before.delete(id);
    for (const vanished of before.keys()) this.doubt(await this.held.sourcesIn(vanished));
  }

  step(): Promise<News> {
    const folder = this.position.folders.find(({ id }) => id === this.position.due[0]);
    if (folder) return this.readPage(folder);
    const [aside] = dueAside(this.position);
    return aside ? this.apart(aside, () => this.lookFor(aside.source)) : this.lookForDoubtful();
  }

  private get isFullRound(): boolean {
    return this.position.round % FULL_ROUND === 0;
  }

  private doubt(sources: string[]): void {
    this.position.doubtful = [...new Set([...this.position.doubtful, ...sources])];
  }

  private async readPage(folder: Followed): Promise<News> {
    if (!folder.link) {
      folder.link = deltaOf(folder) + path`&$filter=${`receivedDateTime ge ${this.since}`}`;
      folder.listed = 0;
      // A listing from the start does not name what has gone, so whatever it leaves out is looked for.
      this.doubt(await this.held.sourcesIn(folder.id));
    }
    const page = await this.graph.get<Page<Listed>>(folder.link, PAGE).catch(orExpired).catch(orMissing);
    if (!page) {
      // A link that fails at its first use, as for a folder just deleted, waits for the next round.
      if (folder.listed !== undefined) this.position.due.shift();
      Object.assign(folder, { link: undefined, count: -1 });
      return noNews();
    }
    this.advance(folder, page);

    const entries = new Map<string, Listed>();
    for (const entry of page.value) {
      entries.set(entry.id, { ...entries.get(entry.id), '@removed': undefined, ...entry });
    }
    this.position.doubtful = this.position.doubtful.filter((source) => !entries.has(source));
    const at = { folder: folder.folder, place: folder.id };
    const read = async (entry: Listed): Promise<News> => {
      const message = { source: entry.id, received: entry.receivedDateTime };
      if (!entry['@removed']) return this.apart(message, () => this.newsOf(entry, at));
      if (await this.held.has(entry.id)) this.doubt([entry.id]);
      return noNews();
    };
    return joined(await Promise.all([...entries.values()].map(read)));
  }

  private advance(folder: Followed, page: Page<Listed>): void {
    if (folder.listed !== undefined) folder.listed += page.value.length;
    folder.link = page['@odata.nextLink'] ?? page['@odata.deltaLink'];
    if (page['@odata.nextLink']) return;
    if ((folder.listed ?? 0) >= FILTER_CAP) folder.link = deltaOf(folder);
    else this.position.due.shift();
    folder.listed = undefined;
  }

  private newsOf(listed: Listed, at: NonNullable<MailState['at']>): Promise<News> {
    return newsOf(this.graph, listed, at, { held: this.held, since: this.since });
  }

  private async lookFor(source: string): Promise<News> {
    const found = await locate(this.graph, source);
    const home = this.position.folders.find(({ id }) => id === found?.parentFolderId);
    if (found && home) return this.newsOf(found, { folder: home.folder, place: home.id });
    const barred = this.position.barred?.includes(found?.parentFolderId ?? '');
    return { arrived: [], states: [{ ...stateOf(found ?? { id: source }, null), ...(barred && { barred }) }] };
  }

  private async lookForDoubtful(): Promise<News> {
    const sources = this.position.doubtful.splice(0, PAGE);
    return joined(await Promise.all(sources.map((source) => this.apart({ source }, () => this.lookFor(source)))));
  }

  /** Reads one message. If Graph fails on it alone, it is set aside, and holds up no other. */
  private async apart(message: Pick<Aside, 'source' | 'received'>, read: () => Promise<News>): Promise<News> {
    const { position } = this;
    const { source } = message;
    const before = position.aside?.find((one) => one.source === source);
    position.aside &&= position.aside.filter((one) => one !== before);
    try {
      return await read();
    } catch (error) {
      if (!isServerFault(error) || (await this.isOutage(source))) throw error;
      const failures = (before?.failures ?? 0) + 1;
      const round = position.round + Math.min(2 ** (failures - 1), LONGEST_ASIDE);
      const aside = { source, received: message.received ?? before?.received, failures, round };
      position.aside = [...(position.aside ?? []), aside];
      const tells = failures === FAILURES_BEFORE_TELLING && !(await this.held.has(source));
      // With no state it is not counted as held, so a later try still fetches it.
      return { arrived: tells ? [{ source, cause: this.causeOf(aside, error) }] : [], states: [] };
    }
  }

  /** Graph gives none of the messages that it gave before. With none to ask for, setting aside loses nothing. */
  private async isOutage(failed: string): Promise<boolean> {
    const witnesses: string[] = [];
    for (const { id } of this.position.folders) {
      if (witnesses.length < WITNESSES)
        witnesses.push(...(await this.held.sourcesIn(id)).filter((one) => one !== failed).slice(0, WITNESSES));
    }
    for (const source of witnesses.slice(0, WITNESSES)) if (await canGive(this.graph, source)) return false;
    return witnesses.length > 0;
  }

  private causeOf({ received }: Aside, { message }: GraphFailure): string {
    const when = received && spokenTime(toInstant(received), this.graph.options.timeZone ?? 'UTC');
    return `${message} Radar keeps trying to fetch ${when ? `the mail that came on ${when}` : 'it'}, and reads the rest.`;
  }
}

export async function mailChanges(
  graph: Graph,
  cursor: string | null,
  since: Instant,
  held: HeldMail,
): Promise<MailChanges> {
  const position: Position = cursor
    ? JSON.parse(cursor)
    : { landmarks: await findLandmarks(graph), folders: [], round: 0, due: [], doubtful: [] };
  const walk = new Walk(graph, position, since, held);
  if (!isBusy(position)) await walk.beginRound();
  let news = noNews();
  // Empty pages are passed over, so that a quiet mailbox costs one commit a round.
  for (let steps = 0; steps < PAGE && isBusy(position) && news.states.length + news.arrived.length === 0; steps += 1) {
    news = await walk.step();
  }
  return { ...news, cursor: JSON.stringify(position), more: isBusy(position) };
}
