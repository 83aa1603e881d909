import type { Action } from '../../../core/action.ts';
import { isOwn } from '../../../core/mail.ts';
import type { SpecialistContext } from '../../../core/specialist.ts';
import type { Instant } from '../../../core/time/instant.ts';
import { spokenTime, type Zone } from '../../../core/time/local-time.ts';
import { counted } from '../../../core/wording.ts';
import type { DraftLine, DraftSection } from '../draft.ts';
import { type Item, isUnconfirmed } from '../items.ts';
import { taskSection } from '../task-lines.ts';
import { called, namesInShort, noteOf, oneLine } from '../wording.ts';

// The parts of the daily briefing in which Radar speaks of itself. They are marked private, being for the user alone.

export const DEEDS = 'deeds';
const MOST = 4;

/** Questions that hold something up come first. Of tasks to confirm, those with a date come first, then the surest. */
export async function questionsSection(open: Item[], context: SpecialistContext): Promise<DraftSection> {
  const heading = { id: 'questions', title: 'Questions for you', essential: true, most: MOST + 1 };
  const snoozed = new Set(open.flatMap(({ task }) => (task.snoozedUntil ? [task.id] : [])));
  const asked = (await context.questions())
    .filter(({ kind, taskId }) => kind !== 'confirm-task' && !snoozed.has(taskId ?? ''))
    .map(({ id, taskId, text, askedAt }): DraftLine => {
      const note = `asked ${spokenTime(askedAt, context.me.timeZone)}`;
      const source = taskId ? ({ kind: 'task', id: taskId } as const) : ({ kind: 'question', id } as const);
      return { id, taskId: taskId ?? undefined, text: oneLine(text, 240), note, source, private: true };
    });
  const isAhead = ({ task: { due } }: Item): number => Number(due !== null && due > context.asOf);
  const unsure = open
    .filter((item) => isUnconfirmed(item) && !snoozed.has(item.task.id))
    .sort((a, b) => isAhead(b) - isAhead(a) || b.task.confidence - a.task.confidence);
  return { ...heading, lines: [...asked, ...taskSection(heading, unsure, context, () => ({ private: true })).lines] };
}

/** Nothing for housekeeping, such as a category or a released hold. */
function deedInWords(action: Action, zone: Zone): string | undefined {
  switch (action.do) {
    case 'send':
    case 'draft':
      return `${action.do === 'send' ? 'Sent' : 'Drafted'} “${action.mail.subject}” to ${namesInShort(action.mail.to)}`;
    case 'book':
      return `Booked “${action.event.subject}” for ${spokenTime(action.event.start, zone)}`;
    case 'move':
      return `Moved “${action.entry.subject}” to ${spokenTime(action.to.start, zone)}`;
    case 'cancel':
      return `Cancelled “${action.entry.subject}”`;
    case 'respond':
      return `Answered “${action.entry.subject}”: ${action.response}`;
    default:
      return undefined;
  }
}

export async function deedsSection(since: Instant, items: Item[], context: SpecialistContext): Promise<DraftSection> {
  const zone = context.me.timeZone;
  const known = new Set(items.map(({ task }) => task.id));
  const lines = (await context.deeds(since)).reverse().flatMap(({ at, taskId, action }, index): DraftLine[] => {
    const text = deedInWords(action, zone);
    if (!text || !taskId || !known.has(taskId)) return [];
    const source = { kind: 'task', id: taskId } as const;
    return [{ id: `${at} ${index}`, taskId, text, note: spokenTime(at, zone), source, private: true }];
  });
  // The user knows what they answered themselves, so a count is enough.
  const answered = items.filter(({ closed }) => closed?.by === 'own-mail').length;
  const text = `Closed ${counted(answered, 'task')} that your own mail settled`;
  const source = { kind: 'closed-tasks', id: '' } as const;
  if (answered > 0) lines.push({ id: `closed ${since}`, text, note: '', source, private: true });
  return { id: DEEDS, title: 'What Radar did', lines, most: MOST };
}

export async function unreadSection(since: Instant, context: SpecialistContext): Promise<DraftSection> {
  const unread = (await context.mailSince(since)).filter(
    (mail) => mail.status === 'not-analysed' && !isOwn(mail) && !mail.gone,
  );
  const lines = unread.map(
    (mail): DraftLine => ({
      id: mail.id,
      // A briefing can be mailed, which would carry the subject away from its label.
      text: mail.withheld ? 'A restricted message' : oneLine(mail.subject, 120) || '(no subject)',
      note: noteOf(`from ${mail.forged ? mail.from.email : called(mail.from)}`, mail.reason),
      source: { kind: 'mail', id: mail.id },
      private: true,
    }),
  );
  return { id: 'unread', title: `Radar could not read ${counted(lines.length, 'message')}`, lines, most: MOST };
}
