import { createHash } from 'node:crypto';

// Ids in the store and marks in users' mailboxes are made with these, so their results must never change.

export const digest = (content: string): string => createHash('sha256').update(content).digest('hex').slice(0, 32);

export const digestOfAll = (...parts: unknown[]): string => digest(JSON.stringify(parts));
