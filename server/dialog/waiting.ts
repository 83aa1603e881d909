import type { Notice } from '../../core/dialog.ts';
import type { Instant } from '../../core/time/instant.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';
import { type Asked, isWorthPrompt } from './placement.ts';
import { questionsPutForward } from './review.ts';
import { mayPrompt, type NextPrompt, type Pending } from './timing.ts';

interface Prompts {
  /** The prompt that is up, with the moment at which it was raised. */
  standing: (NextPrompt & { id: string }) | null;
  lastAt: Instant | null;
  prompted: Record<string, Pending['prompted']>;
}

export const PROMPTS: Slot<Prompts> = {
  key: 'dialog.prompts',
  initial: { standing: null, lastAt: null, prompted: {} },
};

export interface Waiting extends Pending {
  mayInterrupt: boolean;
  question?: Asked;
  notice?: Notice;
}

/** The questions put forward, the most worthwhile first, and then the unseen notices, urgent ones first. */
export async function waitingForUser(tables: UserTables, now: Instant): Promise<Waiting[]> {
  const { prompted } = await tables.memory.get(PROMPTS);
  const questions = (await questionsPutForward(tables, now)).map((question): Waiting => {
    const { id, askedAt, deadline } = question;
    const pending = { id, raisedAt: askedAt, deadline, prompted: prompted[id] };
    return { ...pending, question, mayInterrupt: isWorthPrompt(question, pending, now) };
  });
  const notices = (await tables.notices.unseen()).map((notice): Waiting => {
    const { id, at, urgent } = notice;
    const pending = { id, raisedAt: at, deadline: null, urgent, prompted: prompted[id] };
    return { ...pending, notice, mayInterrupt: mayPrompt(pending, now) };
  });
  return [...questions, ...notices.filter(({ urgent }) => urgent), ...notices.filter(({ urgent }) => !urgent)];
}
