import { createHash } from 'node:crypto';
import { isLooseReply, type Mail } from '../../core/mail.ts';
import { bareSubject, type Folder } from '../../core/message.ts';
import type { BodyPart } from '../../core/reading.ts';
import { elapsed, type Instant, latest } from '../../core/time/instant.ts';
import type { Span } from '../../core/time/spans.ts';
import { count, hasWords, type Page, searchable } from './queries.ts';
import { recordOf, type Scope } from './tables.ts';

export interface MailFilter {
  folder?: Folder;
  search?: string;
  only?: 'with-tasks' | 'not-analysed';
  since?: Instant;
}

/** Keys are hashed so that a header of any length fits an index. */
export const keyOf = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 22);

/** Loose replies have a key of their own, so that a thousand alerts of one subject are not compared with each other. */
const subjectKey = (subject: string, loose: boolean): string =>
  `${loose ? 're:' : ''}${keyOf(bareSubject(subject).toLowerCase())}`;

/** By date, but a reply never before the mail that it answers: senders' clocks differ, and dates stop at the second. */
function inOrderOfTalk(thread: Mail[]): Mail[] {
  const dates = new Map(thread.map(({ messageId, sentAt }) => [messageId, sentAt]));
  return thread
    .map((mail) => ({ mail, at: mail.references.map((id) => dates.get(id) ?? '').reduce(latest, mail.sentAt) }))
    .sort((a, b) => elapsed(b.at, a.at) || a.mail.references.length - b.mail.references.length)
    .map(({ mail }) => mail);
}

export class StoredMail {
  constructor(private readonly scope: Scope) {}

  private get rows() {
    return this.scope.db.selectFrom('mail').where('mail.user_id', '=', this.scope.userId);
  }

  async get(id: string): Promise<Mail | undefined> {
    const row = await this.rows.select('record').where('id', '=', id).executeTakeFirst();
    return row && recordOf<Mail>(row);
  }

  async has(id: string): Promise<boolean> {
    return (await this.rows.select('id').where('id', '=', id).executeTakeFirst()) !== undefined;
  }

  async body(id: string): Promise<BodyPart[] | null> {
    const row = await this.rows.select('body').where('id', '=', id).executeTakeFirst();
    return row?.body ? JSON.parse(row.body) : null;
  }

  /** Stores the mail, and makes one thread of it, the `related` mail and all mail that shares one of its `keys`. */
  async add(mail: Mail, body: BodyPart[], keys: string[], related: string[]): Promise<void> {
    const { db, userId } = this.scope;
    const hashed = [...new Set(keys.map(keyOf))];
    const sharing = await db
      .selectFrom('thread_keys')
      .select('mail_id')
      .where('user_id', '=', userId)
      .where('key', 'in', hashed)
      .execute();
    const neighbours = [mail.id, ...related, ...sharing.map((row) => row.mail_id)];
    // Asked for distinct ones, SQLite would walk the index of threads through the whole mailbox.
    const threads = await this.rows.select('thread_id').where('id', 'in', neighbours).execute();
    const [threadId = mail.id, ...joining] = new Set(threads.map((row) => row.thread_id));
    if (joining.length > 0) {
      await db
        .updateTable('mail')
        .set({ thread_id: threadId })
        .where('user_id', '=', userId)
        .where('thread_id', 'in', joining)
        .execute();
    }
    await db
      .insertInto('mail')
      .values({
        user_id: userId,
        id: mail.id,
        thread_id: threadId,
        arrival: db.selectFrom('users').select('last_event').where('id', '=', userId),
        subject_key: subjectKey(mail.subject, isLooseReply(mail)),
        sent_at: mail.sentAt,
        folder: mail.folder,
        status: mail.status,
        search: searchable(mail.subject, ...[mail.from, ...mail.to].flatMap(({ name, email }) => [name, email])),
        record: JSON.stringify(mail),
        body: JSON.stringify(body),
      })
      .execute();
    await db
      .insertInto('thread_keys')
      .values(hashed.map((key) => ({ user_id: userId, key, mail_id: mail.id })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  private change(id: string) {
    return this.scope.db.updateTable('mail').where('user_id', '=', this.scope.userId).where('id', '=', id);
  }

  async update(mail: Mail): Promise<void> {
    await this.change(mail.id)
      .set({ folder: mail.folder, status: mail.status, record: JSON.stringify(mail) })
      .execute();
  }

  async dropBody(id: string): Promise<void> {
    await this.change(id).set({ body: null }).execute();
  }

  /** The mail of its subject that could be linked to it: one of the two must be a loose reply. */
  async linkableBySubject(mail: Mail, { start, end }: Span): Promise<Mail[]> {
    const keys = [true, ...(isLooseReply(mail) ? [false] : [])].map((loose) => subjectKey(mail.subject, loose));
    const rows = this.rows.select('record').where('subject_key', 'in', keys);
    return (await rows.where('sent_at', '>=', start).where('sent_at', '<=', end).execute()).map(recordOf<Mail>);
  }

  /** A query for the ids of the mail in the same thread. */
  threadIds(id: string) {
    return this.rows.select('mail.id').where('thread_id', '=', this.rows.select('thread_id').where('mail.id', '=', id));
  }

  /** The thread that the mail is in, oldest first. */
  async thread(id: string): Promise<Mail[]> {
    const rows = await this.threadIds(id).select('record').orderBy('arrival').execute();
    return inOrderOfTalk(rows.map(recordOf<Mail>));
  }

  async newestAt(): Promise<Instant | undefined> {
    return (await this.rows.select('sent_at').orderBy('sent_at', 'desc').limit(1).executeTakeFirst())?.sent_at;
  }

  private matching({ folder, search, only, since }: MailFilter) {
    const { db, userId } = this.scope;
    let rows = this.rows;
    if (folder) rows = rows.where('folder', '=', folder);
    if (since) rows = rows.where('sent_at', '>=', since);
    if (search) rows = rows.where(hasWords(search));
    if (only === 'not-analysed') rows = rows.where('status', '=', only);
    if (only === 'with-tasks') {
      rows = rows.where(
        'id',
        'in',
        db.selectFrom('tasks').select('source_id').where('user_id', '=', userId).where('closed', '=', 0),
      );
    }
    return rows;
  }

  /** Newest first. */
  async list(filter: MailFilter, { offset, limit }: Page): Promise<Mail[]> {
    const rows = this.matching(filter).select('record').orderBy('sent_at', 'desc').orderBy('id');
    return (await rows.limit(limit).offset(offset).execute()).map(recordOf<Mail>);
  }

  /** Newest first. */
  async listWithThreads({ offset, limit }: Page): Promise<{ mail: Mail; threadId: string }[]> {
    const rows = this.rows.select(['record', 'thread_id']).orderBy('sent_at', 'desc').orderBy('arrival', 'desc');
    const page = await rows.limit(limit).offset(offset).execute();
    return page.map((row) => ({ mail: recordOf<Mail>(row), threadId: row.thread_id }));
  }

  count(filter: MailFilter): Promise<number> {
    return count(this.matching(filter));
  }
}
