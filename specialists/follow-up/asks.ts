import { type Mail, participantsOf } from '../../core/mail.ts';
import { nameWords } from '../../core/names.ts';
import type { Proposal } from '../../core/task.ts';
import { askContentsSchema } from '../../core/task-contents.ts';
import type { Instant } from '../../core/time/instant.ts';
import { tellingWords } from './topic.ts';

export const FOLLOWED_TYPES = ['request', 'commitment', 'waiting'];

/** Stands for the user, under any of their addresses. */
export const ME = 'me';

/** Something that someone in a thread owes someone else. */
export interface Ask {
  mailId: string;
  /** Who owes it, and to whom. */
  doers: string[];
  asker: string;
  wantsAnswer: boolean;
  words: Set<string>;
  evidence: string[];
  /** When it was last promised. */
  promisedAt?: Instant;
  /** When the user closed its task by hand, after which later mail is not about it. */
  closedAt?: Instant | null;
}

export const namesIn = (thread: Mail[]): Set<string> =>
  new Set(
    thread
      .flatMap(participantsOf)
      .flatMap(nameWords)
      .map((word) => word.toLowerCase()),
  );

export function toAsk(
  mailId: string,
  proposal: Pick<Proposal, 'type' | 'description' | 'originator' | 'evidence' | 'contents'>,
  names: ReadonlySet<string>,
): Ask {
  const { type, description, originator, evidence } = proposal;
  const { wants, asked } = askContentsSchema.safeParse(proposal.contents).data ?? {};
  const sides =
    type === 'waiting'
      ? { doers: asked?.length ? asked : [originator], asker: ME }
      : { doers: [ME], asker: originator };
  return { mailId, ...sides, evidence, wantsAnswer: wants === 'question', words: tellingWords(description, names) };
}
