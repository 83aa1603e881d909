import type { Subscriber } from '../space.ts';

/** Work that failed for as long as the mailbox was out of reach can be done once it is back. */
export const unparkWithMailbox: Subscriber = async (tx, { type }) => {
  if (type !== 'mailbox.regained') return;
  for (const work of await tx.work.parked()) await tx.work.postpone(work, 0, tx.now);
};
