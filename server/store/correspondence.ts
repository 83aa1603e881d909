import type { Mail } from '../../core/mail.ts';
import { keyOf, StoredMail } from './mail.ts';
import type { Scope } from './tables.ts';

/**
 * The mail of tasks that did not come from a mail of their own. A task is tied to the thread keys of the mail that was
 * written for it, which replies carry too, so it does not matter whether the mail or its reply is read first.
 */
export class Correspondence {
  constructor(private readonly scope: Scope) {}

  private get ties() {
    return this.scope.db.selectFrom('task_mail').where('task_mail.user_id', '=', this.scope.userId);
  }

  private get tiedMail() {
    return this.ties.innerJoin('thread_keys', (join) =>
      join.onRef('thread_keys.user_id', '=', 'task_mail.user_id').onRef('thread_keys.key', '=', 'task_mail.key'),
    );
  }

  async tie(taskId: string, key: string): Promise<void> {
    await this.scope.db
      .insertInto('task_mail')
      .values({ user_id: this.scope.userId, task_id: taskId, key })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  tieMessage(taskId: string, messageId: string): Promise<void> {
    return this.tie(taskId, keyOf(messageId));
  }

  async keysOf(taskId: string): Promise<string[]> {
    return (await this.ties.select('key').where('task_id', '=', taskId).execute()).map(({ key }) => key);
  }

  /** The tasks that are tied to the thread of this mail. */
  async taskIds(mailId: string): Promise<string[]> {
    const rows = this.tiedMail.where('mail_id', 'in', new StoredMail(this.scope).threadIds(mailId));
    return (await rows.select('task_id').distinct().execute()).map((row) => row.task_id);
  }

  /** Each thread from the task's first mail in it onwards, oldest first. */
  async of(taskId: string): Promise<Mail[]> {
    const rows = await this.tiedMail.select(['mail_id', 'task_mail.key']).where('task_id', '=', taskId).execute();
    const left = new Set(rows.map((row) => row.mail_id));
    const keys = new Set(rows.map((row) => row.key));
    // A key points at whichever mail was read first, which may be a reply.
    const isTied = ({ id, messageId }: Mail): boolean => left.has(id) || keys.has(keyOf(messageId));
    const threads: Mail[][] = [];
    for (const mailId of left) {
      const thread = await new StoredMail(this.scope).thread(mailId);
      threads.push(thread.slice(thread.findIndex(isTied)));
      for (const { id } of thread) left.delete(id);
    }
    return threads.length > 1 ? threads.flat().sort((a, b) => a.sentAt.localeCompare(b.sentAt)) : threads.flat();
  }
}
