import type { Mail } from '../../core/mail.ts';
import type { Task } from '../../core/task.ts';
import { percent } from '../../core/wording.ts';
import type { UserTables } from '../store/store.ts';
import { originOf } from '../tasks/origins.ts';
import { confidenceFor } from './judge.ts';
import { limitsFor } from './limits.ts';

export const WORTH_NAMING = 0.15;

/** Why a mail has no task of its own, or that only a part of it was read. */
export async function explainMail(tables: UserTables, mail: Mail, tasks: Task[]): Promise<string | null> {
  if (mail.status === 'not-analysed') return `Not analysed: ${mail.reason}`;
  if (mail.status === 'skipped') return `Skipped: ${mail.reason}`;
  if (tasks.length > 0) return mail.reason ?? null;
  return [await whyNoTask(tables, mail), mail.reason].filter(Boolean).join(' ');
}

async function whyNoTask(tables: UserTables, mail: Mail): Promise<string> {
  for (const index of mail.proposals.keys()) {
    const ownerId = await tables.tasks.ownerOf(originOf(mail, index));
    const owner = ownerId && (await tables.tasks.get(ownerId));
    if (owner) return `It belongs to a task that you already have: “${owner.description}”.`;
  }
  const [best] = mail.proposals.toSorted((a, b) => b.confidence - a.confidence);
  if (!best || best.confidence < WORTH_NAMING) return 'Radar read it and found no task for you.';

  const user = await tables.account.get();
  const confidence = await confidenceFor(tables, user, mail, best);
  const { floor } = limitsFor(user.settings, best.type);
  const nearest = `The nearest thing to a task is “${best.evidence[0] ?? best.description}”`;
  if (confidence >= floor)
    return `${nearest}, of which Radar was too unsure when it was read, or which is still being read.`;
  const learned = best.confidence >= floor ? ', after what your earlier answers taught' : '';
  return `${nearest}. Radar is ${percent(confidence)} sure of it${learned}, and is set to make no task below ${percent(floor)}.`;
}
