import type { AnnotationKind, Board, Extractor, Reader } from '../core/extractor.ts';
import type { Reading, Sentence } from '../core/reading.ts';

type FullBoard = Board<AnnotationKind>;

/** The order in which extractors can run: each after all the givers of what it needs, otherwise as listed. */
function runningOrder(extractors: readonly Extractor[]): Extractor[] {
  if (extractors.length === 0) return [];
  const isReady = (one: Extractor): boolean =>
    extractors.every((other) => other === one || !other.gives.some((kind) => one.needs.includes(kind)));
  const next = extractors.find(isReady);
  if (!next) throw new Error(`Extractors wait for each other: ${extractors.map(({ name }) => name).join(', ')}`);
  return [next, ...runningOrder(extractors.filter((other) => other !== next))];
}

const stopOn = (board: FullBoard): FullBoard['verdict'][number] | undefined =>
  board.verdict.find(({ status }) => status !== 'analysed');

function toReading(board: FullBoard): Reading {
  const sentences = board.sentence.map(({ text }): Sentence => ({ text, acts: {}, times: [] }));
  for (const { sentence, act, confidence } of board.act) {
    const target = sentences[sentence];
    if (target) target.acts[act] = confidence;
  }
  for (const { span, maker, ...time } of board.time) sentences[span.sentence]?.times.push(time);
  const verdict = stopOn(board) ?? board.verdict[0];
  return {
    status: verdict?.status ?? 'analysed',
    reason: verdict?.reason,
    category: board.category.toSorted((a, b) => b.confidence - a.confidence)[0]?.category ?? 'personal',
    parts: board.part.map(({ kind, text }) => ({ kind, text })),
    sentences,
    proposals: stopOn(board) ? [] : board.proposal.map(({ maker, ...proposal }) => proposal),
  };
}

/** Runs the extractors over a message until they are done or one gives a reason to stop. */
export function blackboard(extractors: readonly Extractor[]): Reader {
  const order = runningOrder(extractors);
  return async (message, context) => {
    let board: FullBoard = {
      message,
      context,
      part: [],
      category: [],
      verdict: [],
      sentence: [],
      act: [],
      time: [],
      person: [],
      addressee: [],
      proposal: [],
    };
    for (const extractor of order) {
      const findings = await extractor.read(board);
      for (const kind of extractor.gives) {
        const signed = (findings[kind] ?? []).map((finding) => ({ ...finding, maker: extractor.name }));
        board = { ...board, [kind]: [...board[kind], ...signed] };
      }
      if (stopOn(board)) break;
    }
    return toReading(board);
  };
}
