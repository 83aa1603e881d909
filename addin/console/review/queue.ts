import type { ReplyOf } from '../../../core/api/index.ts';

export type OpenQuestion = ReplyOf<'GET /questions'>['questions'][number];

export interface Entry {
  question: OpenQuestion;
  /** What the user answered during this visit. */
  answer?: string;
  /** The user has picked another time, so the task's next question takes this one's place. */
  revised?: boolean;
}

/** The review queue as the user sees it: it keeps its order, and answered entries stay so that a slip can be mended. */
export interface Queue {
  entries: Entry[];
  /** Null once everything is answered. */
  currentId: string | null;
  /** The answered entries, the latest last. */
  trail: string[];
}

export type Move =
  | { type: 'refreshed'; open: OpenQuestion[] }
  | { type: 'answered'; id: string; answer: string }
  /** The server refused the answer, so the entry is as it was. */
  | { type: 'failed'; entry: Entry }
  | { type: 'revised'; id: string }
  | { type: 'stepped'; by: 1 | -1 }
  | { type: 'chose'; id: string }
  | { type: 'went-back' };

export const EMPTY_QUEUE: Queue = { entries: [], currentId: null, trail: [] };

const indexOf = (entries: Entry[], id: string | null): number =>
  entries.findIndex(({ question }) => question.id === id);

/** The first unanswered entry from `index` on, else from the top. */
const nextUnanswered = (entries: Entry[], index: number): string | null =>
  [...entries.slice(Math.max(index, 0)), ...entries].find(({ answer }) => !answer)?.question.id ?? null;

function refreshed(queue: Queue, open: OpenQuestion[]): Queue {
  const unlisted = new Map(open.map((question) => [question.id, question]));
  let { currentId: followed } = queue;
  const kept = queue.entries.flatMap((entry): Entry[] => {
    const question = unlisted.get(entry.question.id);
    unlisted.delete(entry.question.id);
    if (question) return [{ ...entry, question }];
    if (!entry.revised) return entry.answer ? [entry] : [];
    const next = open.find(({ id, taskId }) => taskId === entry.question.taskId && indexOf(queue.entries, id) < 0);
    if (!next) return [{ ...entry, answer: entry.answer ?? 'Another time' }];
    unlisted.delete(next.id);
    if (followed === entry.question.id) followed = next.id;
    return [{ question: next }];
  });
  const entries = [...kept, ...[...unlisted.values()].map((question) => ({ question }))];
  const stays = indexOf(entries, followed) >= 0;
  const currentId = stays ? followed : nextUnanswered(entries, indexOf(queue.entries, queue.currentId));
  return { ...queue, entries, currentId };
}

export function moved(queue: Queue, move: Move): Queue {
  const { entries, currentId, trail } = queue;
  const withAnswer = (id: string, answer?: string): Entry[] =>
    entries.map((entry) => (entry.question.id === id ? { ...entry, answer } : entry));

  switch (move.type) {
    case 'refreshed':
      return refreshed(queue, move.open);
    case 'answered': {
      const next = withAnswer(move.id, move.answer);
      const others = trail.filter((id) => id !== move.id);
      return { entries: next, currentId: nextUnanswered(next, indexOf(next, move.id)), trail: [...others, move.id] };
    }
    case 'failed': {
      const { question, answer } = move.entry;
      const others = trail.filter((id) => id !== question.id);
      return { entries: withAnswer(question.id, answer), currentId: currentId ?? question.id, trail: others };
    }
    case 'revised':
      return {
        ...queue,
        entries: entries.map((one) => (one.question.id === move.id ? { ...one, revised: true } : one)),
      };
    case 'stepped': {
      const from = currentId === null ? entries.length : indexOf(entries, currentId);
      return { ...queue, currentId: entries[from + move.by]?.question.id ?? currentId };
    }
    case 'chose':
      return { ...queue, currentId: move.id };
    case 'went-back': {
      const before = currentId !== null && trail.includes(currentId) ? trail.slice(0, trail.indexOf(currentId)) : trail;
      return { ...queue, currentId: before.at(-1) ?? currentId };
    }
  }
}
