import { defineExtractor } from '../../core/extractor.ts';
import { isReply } from '../../core/message.ts';
import { ACTS } from '../../core/reading.ts';
import { linesOf } from '../lines.ts';
import { revisedAsks } from './asks.ts';
import { mailNamesMeeting, plainMeeting, revisedMeeting } from './meetings.ts';

/** Holds the model's acts against the wording, and revises those that the words plainly belie. */
export const signs = defineExtractor({
  name: 'signs',
  needs: ['sentence', 'act', 'time'],
  gives: ['act'],
  read(board) {
    const lines = linesOf(board);
    const heard = lines.filter(({ acts }) => acts.propose ?? acts.move ?? acts.cancel);
    let isNamed: boolean | undefined;
    const aboutMeeting = (): boolean => (isNamed ??= mailNamesMeeting(board.message.subject, lines));
    const act = lines.flatMap((line) => {
      const acts = { ...line.acts, ...(heard.includes(line) && revisedMeeting(line, aboutMeeting())) };
      Object.assign(acts, revisedAsks({ ...line, acts }));
      Object.assign(acts, plainMeeting({ ...line, acts }, lines[line.index + 1], aboutMeeting, isReply(board.message)));
      const changed = ACTS.filter((one) => (acts[one] ?? 0) !== (line.acts[one] ?? 0));
      return changed.map((one) => ({ sentence: line.index, act: one, confidence: acts[one] ?? 0 }));
    });
    return { act };
  },
});
