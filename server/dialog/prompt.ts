import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Prompt, PromptState } from '../../core/api/dialog.ts';
import { later } from '../../core/time/instant.ts';
import { learn } from '../knowledge/learn.ts';
import { Sheet } from '../knowledge/sheet.ts';
import { BY_USER, byRadar, type Space, type Transaction, type Why } from '../space.ts';
import type { UserTables } from '../store/store.ts';
import type { User } from '../store/users.ts';
import { readDiary } from './diary.ts';
import { afterResponse, type Habits, habitsInWords, type Response } from './habits.ts';
import { isPressing, MOST_PROMPTS, type NextPrompt, nextPrompt, TIME_TO_ANSWER } from './timing.ts';
import { PROMPTS, type Waiting, waitingForUser } from './waiting.ts';

/** The timer that takes down an ignored prompt. An urgent one stays. */
const LAPSE = 'lapse-prompt';
const QUESTIONS_SHOWN = 20;
const NOTICES_SHOWN = 3;

/** The fact about the user that holds their habits. Removing it starts the learning afresh. */
const HABITS = 'prompt-timing';
const habitsSchema = z.record(z.string(), z.object({ weight: z.number(), evidence: z.number() })).catch({});

async function habitsOf(tables: UserTables, { email, settings }: User): Promise<Habits> {
  if (!settings.learning) return {};
  return habitsSchema.parse(new Sheet(await tables.facts.about([email])).best(email, HABITS)?.value);
}

async function learnFrom(tx: Transaction, traits: string[], response: Response, why: Why): Promise<void> {
  const value = afterResponse(await habitsOf(tx, tx.user), traits, response);
  const evidence = Math.max(...Object.values(value).map((habit) => habit.evidence));
  const fact = { about: tx.user.email, property: HABITS, value, words: habitsInWords(value) };
  await learn(tx, { ...fact, confidence: 1 - 1 / evidence }, why);
}

/** What a prompt still carries. Whatever was answered or became moot has dropped out. */
const carriedBy = (prompt: NextPrompt | null, waiting: Waiting[]): Waiting[] => {
  const ids = new Set(prompt?.ids);
  return waiting.filter(({ id }) => ids.has(id));
};

function viewOf(id: string, carried: Waiting[]): Prompt {
  const questions = carried.flatMap(({ question }) => question ?? []);
  const notices = carried.flatMap(({ notice }) => notice ?? []);
  return {
    id,
    questions: questions.slice(0, QUESTIONS_SHOWN),
    questionCount: questions.length,
    notices: notices.slice(0, NOTICES_SHOWN),
    noticeCount: notices.length,
    deadline: questions.flatMap(({ deadline }) => deadline ?? []).sort()[0] ?? null,
  };
}

/** Decided when a page asks, so that reading mail costs nothing more, and nothing is put to an empty chair. */
async function decide(space: Space, fresh: boolean): Promise<{ prompt: Prompt | null; due: NextPrompt | null }> {
  const { read, now } = space;
  const { standing, lastAt } = await read.memory.get(PROMPTS);
  const waiting = await waitingForUser(read, now);
  const carried = carriedBy(standing, waiting);
  const prompt = standing && carried.length > 0 ? viewOf(standing.id, carried) : null;
  const pending = waiting.filter(({ mayInterrupt }) => mayInterrupt);
  const isNews = (item: Waiting): boolean =>
    !carried.includes(item) && (isPressing(item) || standing?.because === 'urgent');
  if (!(prompt ? pending.some(isNews) : pending.length > 0)) return { prompt, due: null };

  const user = await read.account.get();
  const [diary, habits] = [await readDiary(space, user, { fresh }), await habitsOf(read, user)];
  const uncarried = pending.filter((item) => !carried.includes(item));
  const next = nextPrompt({ now, pending: uncarried, lastPromptAt: lastAt, diary, habits });
  if (next?.at !== now) return { prompt, due: null };
  const because = carried.some(isPressing) ? 'urgent' : next.because;
  return { prompt, due: { ...next, because, ids: [...carried.map(({ id }) => id), ...next.ids] } };
}

export async function promptState(space: Space): Promise<PromptState> {
  const { prompt, due } = await decide(space, false);
  return { prompt, due: due?.because ?? null };
}

/** Puts up the prompt that is due, if by a fresh look at the calendar one still is. */
export async function raisePrompt(space: Space): Promise<void> {
  const before = await space.read.memory.get(PROMPTS);
  const { due } = await decide(space, true);
  if (!due) return;
  await space.write(async (tx) => {
    const prompts = await tx.memory.get(PROMPTS);
    // Another page was quicker.
    if (prompts.standing?.id !== before.standing?.id || prompts.lastAt !== before.lastAt) return;
    const id = randomUUID();
    await tx.memory.set(PROMPTS, { ...prompts, standing: { ...due, id }, lastAt: tx.now });
    await tx.record('prompt.raised', byRadar(), null, { prompt: id, because: due.because, items: due.ids });
    if (due.because === 'urgent') await tx.work.drop(LAPSE);
    else await tx.work.add({ key: LAPSE, job: { kind: LAPSE, promptId: id }, runAt: later(tx.now, TIME_TO_ANSWER) });
  });
}

/** Takes a prompt down and learns from the response. One that is no longer up needs nothing. */
export async function closePrompt(tx: Transaction, promptId: string, response: Response): Promise<void> {
  const { standing, lastAt } = await tx.memory.get(PROMPTS);
  if (standing?.id !== promptId) return;
  const why = response === 'ignored' ? byRadar() : BY_USER;
  const waiting = await waitingForUser(tx, tx.now);
  const carried = carriedBy(standing, waiting);
  const shown = new Set(viewOf(promptId, carried).notices.map(({ id }) => id));

  const prompted = Object.fromEntries(waiting.map((item) => [item.id, item.prompted]));
  for (const { id, notice, urgent } of carried) {
    // An urgent notice for which there was no room comes in the next prompt.
    if (urgent && !shown.has(id) && response === 'answered') continue;
    const times = response === 'answered' && notice ? MOST_PROMPTS : (prompted[id]?.times ?? 0) + 1;
    prompted[id] = { times, at: response === 'ignored' ? standing.at : tx.now };
  }
  for (const id of response === 'answered' ? shown : []) {
    await tx.notices.markSeen(id);
    await tx.record('notice.seen', why, null, { notice: id });
  }
  await tx.memory.set(PROMPTS, { standing: null, lastAt, prompted });
  await tx.work.drop(LAPSE);
  const event = await tx.record('prompt.closed', why, null, { prompt: promptId, response });

  // A prompt whose questions were answered elsewhere was not ignored, and one that could not wait says nothing of the hour.
  const telling =
    standing.free &&
    standing.because !== 'urgent' &&
    (response !== 'ignored' || carried.length === standing.ids.length);
  if (telling && tx.user.settings.learning)
    await learnFrom(tx, standing.traits, response, byRadar({ event: event.number }));
}
