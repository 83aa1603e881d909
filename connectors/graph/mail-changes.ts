import type { HeldMail, MailChanges } from '../../core/ports/connector.ts';
import type { Instant } from '../../core/time/instant.ts';
import { type Graph, type Page, path } from './client.ts';
import { orExpired, orMissing } from './failures.ts';
import { findLandmarks, type Landmarks, sortFolders, type WantedFolder } from './folders.ts';
import { joined, LISTED, type Listed, locate, type News, newsOf, noNews, stateOf } from './messages.ts';

const PAGE = 25;
/** A delta with a date filter stops after this many messages, and does not say so. */
const FILTER_CAP = 5000;
/** A filing folder is read when its size changes, and otherwise in one round of so many. */
const FULL_ROUND = 10;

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
}

const deltaOf = ({ id }: Followed): string => `${path`~/mailFolders/${id}/messages/delta`}?$select=${LISTED}`;

const isBusy = ({ due, doubtful }: Position): boolean => due.length + doubtful.length > 0;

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
    return folder ? this.readPage(folder) : this.lookForDoubtful();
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
      if (!entry['@removed']) return newsOf(this.graph, entry, at, { held: this.held, since: this.since });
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

  private async lookForDoubtful(): Promise<News> {
    const find = async (source: string) => {
      const found = await locate(this.graph, source);
      const home = this.position.folders.find(({ id }) => id === found?.parentFolderId);
      const state = stateOf(found ?? { id: source }, home ? { folder: home.folder, place: home.id } : null);
      return this.position.barred?.includes(found?.parentFolderId ?? '') ? { ...state, barred: true as const } : state;
    };
    return { arrived: [], states: await Promise.all(this.position.doubtful.splice(0, PAGE).map(find)) };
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
  for (let steps = 0; steps < PAGE && isBusy(position) && news.states.length === 0; steps += 1) {
    news = await walk.step();
  }
  return { ...news, cursor: JSON.stringify(position), more: isBusy(position) };
}
