import type { Instant } from '../../core/time/instant.ts';
import { phrasePattern } from '../patterns.ts';
import { type Deadline, deadlineIn } from '../times/due.ts';
import type { Ask, Line } from './ask.ts';

export const SETS_DEADLINE = phrasePattern([
  'due',
  'deadline',
  'cut-?off',
  'give me (?:till|until)',
  'needed',
  'need (?:it|this|that|them|these|both)',
]);
const ONLY_A_DEADLINE = phrasePattern([
  '^(?:ideally|preferably|by|before|no later than)',
  '(?:need|want|like|have|get)(?: to \\w+)? (?:it|this|that|them|these|those|both|everything|an answer|your (?:answer|reply|response))',
  "^(?:it|this|they|these|both)(?:'s|'re)? (?:\\w+ )?(?:needs?|must|ha(?:s|ve) to|should)",
  '(?:would|will) be (?:fine|great|ideal|perfect|good)',
  '(?:is|are) (?:fine|ok|okay)',
  'at the latest',
]);
const FOR_ALL = phrasePattern(['both', 'all', 'these', 'them', 'everything']);

export const deadlineOfLine = ({ text, times }: Line, sentAt: Instant | null): Deadline | null =>
  times.length === 0 ? null : deadlineIn({ text, from: 0, to: text.length }, times, sentAt);

/** Gives asks with no date the one in a sentence next to them: "I need it by Friday", "The form is due on the 9th". */
export function withNearbyDeadlines(asks: Ask[], lines: Line[], sentAt: Instant | null): Ask[] {
  const asking = new Set(asks.filter(({ chance, deadline }) => chance >= 0.5 && deadline).map(({ line }) => line));
  const last = asks.findLast(({ chance }) => chance >= 0.5);
  return asks.map((ask) => {
    if (ask.deadline) return ask;
    const end = Math.max(...ask.evidence.map(({ index }) => index));
    const [before, after] = [lines[ask.line.index - 1], lines[end + 1]];
    const closing = last && lines.slice(last.line.index).find((line) => line.index > end && FOR_ALL.test(line.text));
    const follows = (line: Line | undefined): boolean =>
      line !== undefined && !line.listItem && (SETS_DEADLINE.test(line.text) || ONLY_A_DEADLINE.test(line.text));
    const precedes =
      before?.paragraph === ask.line.paragraph &&
      !before.listItem &&
      !asking.has(before) &&
      SETS_DEADLINE.test(before.text);
    const neighbours = [
      follows(after) && after && !asking.has(after) && after,
      follows(closing) && closing,
      precedes && before,
    ];
    for (const line of neighbours) {
      const deadline = line && deadlineOfLine(line, sentAt);
      if (line && deadline) return { ...ask, deadline, evidence: [...ask.evidence, line] };
    }
    return ask;
  });
}
