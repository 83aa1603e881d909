import type { HeldMail, MailState } from '../../core/ports/connector.ts';
import type { Instant } from '../../core/time/instant.ts';
import { keyOf } from './mail.ts';
import { recordOf, type Scope } from './tables.ts';

export interface Copy extends MailState {
  /** Null for one that could not be read. */
  mailId: string | null;
}

/** Where each mail lies in a connected mailbox. One mail can lie in several places, as when users write to themselves. */
export class Copies implements HeldMail {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('copies').where('user_id', '=', this.scope.userId);
  }

  private get change() {
    return this.scope.db.updateTable('copies').where('user_id', '=', this.scope.userId);
  }

  async get(source: string): Promise<Copy | undefined> {
    const row = await this.rows.select('record').where('source', '=', source).executeTakeFirst();
    return row && recordOf<Copy>(row);
  }

  async has(source: string): Promise<boolean> {
    return (await this.get(source)) !== undefined;
  }

  async sourcesIn(place: string): Promise<string[]> {
    return (await this.rows.select('source').where('place', '=', place).execute()).map(({ source }) => source);
  }

  async ofMail(mailId: string): Promise<Copy[]> {
    const rows = await this.rows.select('record').where('mail_id', '=', mailId).orderBy('source').execute();
    return rows.map(recordOf<Copy>);
  }

  /** More than one when senders have used the same Message-ID. */
  async mailIdsOf(messageId: string): Promise<string[]> {
    const rows = await this.rows.select('mail_id').distinct().where('message_key', '=', keyOf(messageId)).execute();
    return rows.flatMap((row) => row.mail_id ?? []);
  }

  async add(copy: Copy, messageId: string | undefined, now: Instant): Promise<void> {
    await this.scope.db
      .insertInto('copies')
      .values({
        user_id: this.scope.userId,
        source: copy.source,
        mail_id: copy.mailId,
        message_key: messageId === undefined ? null : keyOf(messageId),
        place: copy.at?.place ?? null,
        cached_at: copy.mailId && now,
        record: JSON.stringify(copy),
      })
      .execute();
  }

  async save(copy: Copy): Promise<void> {
    const values = { place: copy.at?.place ?? null, record: JSON.stringify(copy) };
    await this.change.set(values).where('source', '=', copy.source).execute();
  }

  /** The mail whose body has been kept longest. */
  async longestCached(limit: number): Promise<{ mailId: string; since: Instant }[]> {
    const cached = this.rows.select(['mail_id', 'cached_at']).where('cached_at', 'is not', null);
    const rows = await cached.orderBy('cached_at').limit(limit).execute();
    return rows.flatMap(({ mail_id: mailId, cached_at: since }) => (mailId && since ? { mailId, since } : []));
  }

  async markUncached(mailId: string): Promise<void> {
    await this.change.set({ cached_at: null }).where('mail_id', '=', mailId).execute();
  }
}
