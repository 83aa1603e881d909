import pLimit from 'p-limit';
import pg from 'pg';
import type { Lease } from '../../work/cluster.ts';
import { WATCH_FOR_SILENCE } from '../dialects.ts';

const RECONNECT_EVERY = 1000;

/** The one lasting connection of a process. It holds the leases, which are advisory locks, and hears notifications. */
export class Session {
  private client?: pg.Client;
  private readonly inTurn = pLimit(1);
  private hear?: (payload: string) => void;
  private keeper?: NodeJS.Timeout;
  private closed = false;

  /** `scope` keeps apart the Radars of one database. */
  constructor(
    private readonly config: pg.ClientConfig,
    private readonly scope: string,
  ) {}

  lease(name: string): Promise<Lease | null> {
    return this.inTurn(async () => {
      const client = await this.connect();
      const call = async (lock: string): Promise<boolean> =>
        (await client.query(`select ${lock}(hashtextextended($1, 0)) as done`, [`${this.scope}/${name}`])).rows[0].done;
      if (!(await call('pg_try_advisory_lock'))) return null;
      const isAlive = (): boolean => this.client === client;
      return {
        get held() {
          return isAlive();
        },
        // Ending the connection frees the lock as surely.
        release: () =>
          this.inTurn(async () => void (isAlive() && (await call('pg_advisory_unlock').catch(() => client.end())))),
      };
    });
  }

  listen(hear: (payload: string) => void): void {
    this.hear = hear;
    const keep = (): Promise<unknown> => this.inTurn(() => this.connect()).catch(() => {});
    keep();
    this.keeper ??= setInterval(keep, RECONNECT_EVERY).unref();
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.keeper);
    await this.inTurn(() => this.client?.end());
  }

  private async connect(): Promise<pg.Client> {
    if (this.client) return this.client;
    if (this.closed) throw new Error('The database has been closed.');
    const client = new pg.Client(this.config);
    const forget = (): void => {
      if (this.client === client) this.client = undefined;
    };
    client.on('error', forget).on('end', forget);
    client.on('notification', ({ payload = '' }) => this.hear?.(payload));
    try {
      await client.connect();
      await client.query(`${WATCH_FOR_SILENCE}; listen ${client.escapeIdentifier(this.scope)}`);
    } catch (error) {
      await client.end();
      throw error;
    }
    this.client = client;
    return client;
  }
}
