import type { Status } from '../../core/api/account.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { loggable } from '../log.ts';
import type { Space } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { UserTables } from '../store/store.ts';

type Problem = NonNullable<Status['problem']>;

export const MAIL_PROBLEM: Slot<(Problem & { failures: number }) | null> = { key: 'intake.problem', initial: null };
export const TODO_PROBLEM: Slot<Problem | null> = { key: 'mirror.problem', initial: null };

/** Only a `PortFailure` is worded for the user. Anything else goes to the log. */
export function asFailure(space: Space, error: unknown): PortFailure {
  if (error instanceof PortFailure) return error;
  space.radar.log.warn({ ...loggable(error), user: space.userId }, 'The mailbox could not be read');
  return new PortFailure('unknown', "The cause is in the server's log.");
}

/** `gloss` completes "Radar cannot …". */
export const problemOf = (gloss: string, { kind, message }: PortFailure): Problem => ({
  text: `Radar cannot ${gloss}. ${message}`,
  signInNeeded: kind === 'sign-in',
});

export async function currentProblem({ memory, account }: UserTables): Promise<Problem | null> {
  const usesTodo = (await account.get()).settings.autonomy.todo !== 'never';
  const problem = (await memory.get(MAIL_PROBLEM)) ?? (usesTodo ? await memory.get(TODO_PROBLEM) : null);
  return problem && { text: problem.text, signInNeeded: problem.signInNeeded };
}
