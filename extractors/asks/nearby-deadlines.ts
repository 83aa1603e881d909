import type { Instant } from '../../core/time/instant.ts';
import type { Line } from '../lines.ts';
import { phrasePattern } from '../patterns.ts';
import { type Deadline, deadlineIn } from '../times/due.ts';
import { type Ask, LIKELY } from './ask.ts';

export const SETS_DEADLINE = phrasePattern([
  'due(?! to)',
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
const FOR_ALL = phrasePattern(['both', 'all (?:of )?(?:this|these|three)', 'these', 'them', 'everything']);

export const deadlineOfLine = ({ text, times }: Line, sentAt: Instant | null): Deadline | null =>
  times.length === 0 ? null : deadlineIn({ text, from: 0, to: text.length }, times, sentAt);

const givesDeadline = ({ text, listItem }: Line): boolean =>
  !listItem && (SETS_DEADLINE.test(text) || ONLY_A_DEADLINE.test(text));

/** Gives asks with no date the one in a sentence next to them: "I need it by Friday", "The form is due on the 9th". */
export function withNearbyDeadlines(asks: Ask[], lines: Line[], sentAt: Instant | null): Ask[] {
  const likely = asks.filter(({ chance }) => chance >= LIKELY);
  const taken = new Set(likely.filter(({ deadline }) => deadline).map(({ line }) => line));
  const afterAll = lines.slice((likely.at(-1)?.line.index ?? lines.length) + 1);
  const forAll = afterAll.find((line) => FOR_ALL.test(line.text) && givesDeadline(line));
  return asks.map((ask) => {
    if (ask.deadline) return ask;
    const before = lines[ask.line.index - 1];
    const after = lines[Math.max(...ask.evidence.map(({ index }) => index)) + 1];
    const neighbours = [
      after && givesDeadline(after) && after,
      forAll,
      before?.paragraph === ask.line.paragraph && !before.listItem && SETS_DEADLINE.test(before.text) && before,
    ];
    for (const line of neighbours) {
      const deadline = line && !taken.has(line) && deadlineOfLine(line, sentAt);
      if (line && deadline) return { ...ask, deadline, evidence: [...ask.evidence, line] };
    }
    return ask;
  });
}
