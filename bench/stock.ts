import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Mail } from '../core/mail.ts';
import type { Task } from '../core/task.ts';
import { later } from '../core/time/instant.ts';
import { sqliteIn } from '../server/cli/data-folder.ts';
import { mailIdOf } from '../server/intake/envelope.ts';
import { threadKeys } from '../server/intake/threading.ts';
import { Store, type UserTables } from '../server/store/store.ts';
import type { Options } from './benchmark.ts';
import { mailFiles, ownerFlags } from './mailbox.ts';
import { runRadar, runtimes } from './radar-process.ts';

/** A data folder that holds the mailbox. */
export async function importedMailbox(options: Options, scratch: string): Promise<string> {
  if (options.data) return options.data;
  mailFiles(options);
  const data = join(scratch, 'imported');
  await runRadar(['import', options.mailbox, '--all', '--data', data, ...ownerFlags(options)], runtimes(options)[0]);
  return data;
}

async function originalsIn(read: UserTables) {
  const originals = [];
  for (const task of await read.tasks.list({ show: 'all' })) {
    const mail = task.sourceId ? await read.mail.get(task.sourceId) : undefined;
    const questions = await read.questions.ofTask(task.id);
    if (mail) originals.push({ task, mail, questions, body: (await read.mail.body(mail.id)) ?? [] });
  }
  // In the order of their ids, which are random, so that a part of them has the same mix as the whole.
  return originals.sort((a, b) => a.mail.id.localeCompare(b.mail.id));
}

type Original = Awaited<ReturnType<typeof originalsIn>>[number];

function copyOf(mail: Mail, copy: number): Mail {
  const distinct = (id: string): string => `${copy}.${id}`;
  const messageId = distinct(mail.messageId);
  return {
    ...mail,
    id: mailIdOf({ messageId, from: mail.from }),
    messageId,
    subject: `${mail.subject} (${copy})`,
    sentAt: later(mail.sentAt, -1000 * copy),
    references: mail.references.map(distinct),
    conversation: mail.conversation && distinct(mail.conversation),
    fingerprint: mail.fingerprint && distinct(mail.fingerprint),
  };
}

async function addCopy(tx: UserTables, original: Original, copy: number): Promise<Mail> {
  const mail = copyOf(original.mail, copy);
  if (!(await tx.mail.has(mail.id))) await tx.mail.add(mail, original.body, threadKeys(mail), []);
  const task: Task = { ...original.task, id: randomUUID(), sourceId: mail.id, related: {} };
  const made = { at: task.created, type: 'task.created', actor: 'radar', taskId: task.id, cause: {}, details: {} };
  const { number } = await tx.events.append(made);
  await tx.tasks.insert(task, number);
  for (const question of original.questions)
    await tx.questions.add({ ...question, id: randomUUID(), taskId: task.id }, number);
  return mail;
}

export interface Stock {
  /** What Outlook knows of each task's message. */
  messages: { messageId: string; from: string }[];
  open: number;
}

/** Gives one user `count` tasks in a new folder: copies of those in `imported`, with their mail and questions. */
export async function stock(imported: string, folder: string, count: number): Promise<Stock> {
  mkdirSync(folder);
  const [source, store] = [
    await Store.open(sqliteIn(imported)),
    await Store.open({ ...sqliteIn(folder), throwAway: true }),
  ];
  try {
    const [owner] = await source.users.all();
    const originals = owner ? await originalsIn(source.read(owner.id)) : [];
    if (!owner || originals.length === 0) throw new Error('The mailbox makes no tasks.');
    const { id } = await store.users.enrol(owner);
    const messages: Stock['messages'] = [];
    for (let copy = 0; messages.length < count; copy++) {
      await store.write(id, async (tx) => {
        for (const original of originals.slice(0, count - messages.length)) {
          const { messageId, from } = await addCopy(tx, original, copy);
          messages.push({ messageId, from: from.email });
        }
      });
    }
    return { messages, open: await store.read(id).tasks.count({ show: 'open' }) };
  } finally {
    await Promise.all([source.close(), store.close()]);
  }
}
