import type { LogEvent } from '../../core/event.ts';
import { CLOSED_STATES } from '../../core/task-states.ts';

const BY_USER: Record<string, string> = {
  COMPLETED: 'You marked it done',
  DELETED: 'You dismissed it',
  CANCELLED: 'You cancelled it',
};

const BY_RADAR: Record<string, string> = {
  COMPLETED: 'Radar closed it as done',
  CANCELLED: 'Radar closed it as no longer needed',
  DELETED: 'Radar merged it with another task',
  FAILED: 'Radar gave up on it',
  ERROR: 'Radar could not use its details',
  HIBERNATED: 'It is paused, as the part of Radar that handles it is off',
};

const BY_RULE: Record<string, string> = {
  READY: 'A rule let it go ahead',
  CREATED: 'A rule had Radar ask about it',
  COMPLETED: 'A rule marked it done',
  DELETED: 'A rule dismissed it',
};

const RULED_FIELDS: Record<string, string> = { level: 'priority', pinned: 'pin', snoozedUntil: 'snooze' };

const FIELDS: Record<string, string> = { description: 'description', due: 'due date', type: 'type' };

function changeInWords({ actor, details }: LogEvent): string | undefined {
  const [from, to] = [String(details.from), String(details.to)];
  const fields = Array.isArray(details.fields) ? details.fields : [];
  const named = fields.flatMap((field) => FIELDS[field] ?? []).join(' and ');
  if (actor === 'rule') {
    const ruled = [named, ...fields.flatMap((field) => RULED_FIELDS[field] ?? [])].filter(Boolean).join(' and ');
    return (from !== to && BY_RULE[to]) || `A rule set its ${ruled || 'details'}`;
  }
  if (actor === 'delegate') return `Your delegate ${to === 'READY' ? 'confirmed' : 'dismissed'} it`;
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
  if (fields.includes('snoozedUntil')) return 'You changed its snooze';
  return CLOSED_STATES.some((state) => state === from) || from === 'ERROR'
    ? 'You reopened it'
    : 'You changed its details';
}

/** An event of a task in the user's words, or nothing for one that is only bookkeeping. */
export function inWords(event: LogEvent): string | undefined {
  switch (event.type) {
    case 'task.created':
      return event.actor === 'user' ? 'You added it' : 'Radar started it';
    case 'task.changed':
      return changeInWords(event);
    case 'task.absorbed':
      return 'Later mail in the thread was about the same thing';
    case 'peer.asked':
      return 'Radar asked a colleague’s Radar';
    case 'replan.requested':
      return 'You changed what the plan must allow for';
    case 'record.filled-in':
      return 'You said what should change';
    case 'letter.filled-in':
      return 'You filled in answers';
    case 'work.parked':
      return 'Work on it kept failing and was set aside';
    default:
      return undefined;
  }
}
