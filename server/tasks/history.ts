import type { Cause, LogEvent } from '../../core/event.ts';

const BY_USER: Record<string, string> = {
  COMPLETED: 'You marked it done',
  DELETED: 'You dismissed it',
  CANCELLED: 'You cancelled it',
};

const BY_RADAR: Record<string, string> = {
  ASSIGNED: 'Radar took it on',
  COMPLETED: 'Radar closed it as done',
  CANCELLED: 'Radar closed it as no longer needed',
  DELETED: 'Radar merged it with another task',
  FAILED: 'Radar gave up on it',
  ERROR: 'Radar could not use its details',
  HIBERNATED: 'It waits until its specialist is back',
};

const FIELDS: Record<string, string> = { description: 'description', due: 'due date', type: 'type' };

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function scored({ score }: Cause): string {
  if (!score) return '';
  const { confidence, threshold } = score;
  const against =
    threshold === 'always' ? 'you are asked about every task' : `your threshold was ${percent(threshold)}`;
  return `: it was ${percent(confidence)} sure, and ${against}`;
}

function changeInWords({ actor, details }: LogEvent): string | undefined {
  const [from, to] = [String(details.from), String(details.to)];
  const fields = Array.isArray(details.fields) ? details.fields : [];
  const named = fields.flatMap((field) => FIELDS[field] ?? []).join(' and ');
  if (actor !== 'user') {
    if (from === 'CREATED' && to === 'READY') return 'Radar went ahead without asking';
    if (from !== to && BY_RADAR[to]) return BY_RADAR[to];
    if (fields.includes('snoozedUntil')) return 'It came back from its snooze';
    return named ? `Radar updated its ${named}` : undefined;
  }
  if (from === 'CREATED' && to === 'READY')
    return named ? `You corrected its ${named} and confirmed it` : 'You confirmed it';
  if (from !== to && BY_USER[to]) return BY_USER[to];
  if (fields.includes('typedByUser') || named) return `You changed its ${named || 'details'}`;
  if (fields.includes('pinned')) return 'You changed its pin';
  return fields.includes('snoozedUntil') ? 'You changed its snooze' : 'You reopened it';
}

/** An event of a task in the user's words, or nothing for one that is only bookkeeping. */
export function inWords(event: LogEvent): string | undefined {
  switch (event.type) {
    case 'task.created':
      if (event.actor === 'user') return 'You added it';
      return event.cause.score ? `Radar found it in a message${scored(event.cause)}` : 'Radar started it';
    case 'task.changed':
      return changeInWords(event);
    case 'task.absorbed':
      return 'Later mail in the thread was about the same thing';
    case 'question.asked':
      return event.details.kind === 'confirm-task' ? 'Radar asked you to confirm it' : 'Radar asked you a question';
    case 'work.parked':
      return 'Work on it kept failing and was set aside';
    default:
      return undefined;
  }
}
