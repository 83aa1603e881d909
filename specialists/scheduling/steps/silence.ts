import type { Instant } from '../../../core/time/instant.ts';
import { choose, type Decision, KEYS, LEAVE_IT, type Meeting, type Step, withdraw, without } from '../meeting.ts';

/** When offered times get no answer, it writes again with fresh ones, or asks the user. */
export const chase: Step = (meeting, { task, source, since }) => {
  const { stage, question, unanswered } = meeting;
  const remedy = meeting.remedies[KEYS.answer];
  if (stage !== 'offered' || question || !remedy) return undefined;
  const remedies = without(meeting.remedies, KEYS.answer);
  const again = { stage: 'planning', again: 'silence' } as const;
  if (remedy === 'remind') return { change: { ...again, remedies } };
  const text =
    (source || since.length > 0) && unanswered > 1
      ? `${unanswered} mails about “${task.description}” have had no answer. What now?`
      : `Radar has seen no answer to the times offered for “${task.description}”. What now?`;
  const asking = choose(meeting, text, [LEAVE_IT, { label: 'Write once more', change: again }]);
  return { ...asking, change: { ...asking.change, stage: 'left', remedies } };
};

const isReminding = ({ stage, again }: Meeting): boolean => stage === 'planning' && again === 'silence';

/** Takes back what was being done about a silence. The wait is declared afresh, so whoever is still late is noticed again. */
export function stopChasing(meeting: Meeting): Decision {
  if (!isReminding(meeting) && !meeting.question && !meeting.remedies[KEYS.answer]) return {};
  const remedies = without(meeting.remedies, KEYS.answer);
  if (!isReminding(meeting)) return { change: { remedies }, effects: withdraw(KEYS.answer) };
  return {
    change: { remedies, stage: 'offered', again: undefined, suggestions: undefined, picture: undefined },
    effects: withdraw(KEYS.answer, KEYS.plan),
    progress: 'Waiting for an answer to the offered times',
  };
}

export const excusing = ({ excused }: Meeting, email: string, until: Instant): Partial<Meeting> => ({
  excused: { ...excused, [email]: until },
});

/** Those of the people who may be reminded now. If that is nobody, the user has asked for it all the same. */
export function remindable<One extends { email: string }>(people: One[], { excused }: Meeting, now: Instant): One[] {
  const present = people.filter(({ email }) => (excused[email] ?? now) <= now);
  return present.length > 0 ? present : people;
}
