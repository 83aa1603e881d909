import { z } from 'zod';
import type { Source } from '../../core/expectation.ts';
import { learn } from '../knowledge/learn.ts';
import { Sheet } from '../knowledge/sheet.ts';
import type { Transaction, Why } from '../space.ts';
import { type Circumstances, onTrial, type Watch } from './loop.ts';
import { paceOf, type Wait, waitSchema, withWait } from './pace.ts';
import { TRACK_RECORD, withResult } from './record.ts';

/** A pace is a fact like any other, so the user can read it and remove it. */
const PACE = 'pace';

async function waitsFor(tx: Transaction, email: string): Promise<Wait[]> {
  const fact = new Sheet(await tx.facts.about([email])).best(email, PACE);
  return z.array(waitSchema).safeParse(fact?.value).data ?? [];
}

export const circumstancesOf = async (tx: Transaction, { email }: Watch): Promise<Circumstances> => ({
  zone: tx.user.timeZone,
  pace: email ? paceOf(await waitsFor(tx, email)) : undefined,
  record: await tx.memory.get(TRACK_RECORD),
});

export async function learnPace(tx: Transaction, email: string, wait: Wait, why: Why): Promise<void> {
  const { waits, changed } = withWait(await waitsFor(tx, email), wait);
  const days = Math.max(1, Math.ceil(paceOf(waits)?.usual ?? wait.days));
  const words = [
    email === tx.user.email ? 'You answer Radar' : 'Answers you',
    days === 1 ? ' within a working day' : ` within ${days} working days`,
    waits.length === 1 ? ', going by one time' : `, going by ${waits.length} times`,
    changed ? `. That is much ${changed} than before` : '',
  ].join('');
  const confidence = waits.length / (waits.length + 3);
  await learn(tx, { about: email, property: PACE, value: waits, words, confidence }, why);
}

/** Notes how the remedy that was last tried has fared. */
export async function learnResult(tx: Transaction, of: Source, watch: Watch, success: boolean): Promise<void> {
  const attempt = onTrial(watch);
  if (!attempt || attempt.response === 'wait') return;
  const record = await tx.memory.get(TRACK_RECORD);
  await tx.memory.set(TRACK_RECORD, withResult(record, of, attempt.response, attempt.chance, success));
}
