import { isHousekeeping, type PlanStep } from '../../core/action.ts';
import { doerOf } from '../../core/agenda.ts';
import type { Act } from '../../core/api/history.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { nameOf } from '../../core/person.ts';
import { isOpen } from '../../core/task-states.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { preview } from '../actions/preview.ts';
import { inWords } from './changes.ts';
import { changedFields, type Entry } from './record.ts';

type Gloss = Pick<Act, 'by' | 'text' | 'bearing' | 'mailId'>;

/** What telling one task's story has to remember. */
interface Telling {
  zone: string;
  /** The mail that has been quoted. */
  quoted: Set<string>;
  /** The user made the task, so confirming it is no separate act. */
  isUsers: boolean;
  /** Radar has changed the calendar in this go, so a change there need not be by hand. */
  hasScheduled: boolean;
}

const LONGEST_QUOTE = 160;
const SCHEDULING: unknown[] = ['book', 'move', 'cancel', 'respond'];

const TRANSFORMED: Record<string, string> = {
  stop: 'You stopped it',
  undo: 'You undid it',
  retry: 'You asked Radar to try again',
  revisit: 'You went back to it',
};

const quote = (text: string): string => `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;

const said = (by: Act['by'], bearing: Act['bearing'], text?: string | false): Gloss[] =>
  text ? [{ by, text, bearing }] : [];

function wrote(mail: Mail, bearing: Act['bearing'], telling: Telling, evidence?: string): Gloss[] {
  if (mail.byRadar === 'ours' || telling.quoted.has(mail.id)) return [];
  telling.quoted.add(mail.id);
  const words =
    evidence ??
    (mail.sentences.find(({ acts }) => Object.values(acts).some((chance) => chance >= 0.5)) ?? mail.sentences[0])?.text;
  const text = `${isOwn(mail) ? 'You' : nameOf(mail.from)} wrote${words ? `: ${quote(words)}` : ''}`;
  return [{ by: isOwn(mail) ? 'user' : 'other', text, bearing, mailId: mail.id }];
}

function ofCreation(entry: Entry, telling: Telling): Gloss[] {
  const { actor, mail, task } = entry;
  telling.isUsers = actor === 'user';
  if (task?.related.replayOf) return said('user', 'recipe', 'You asked for the same again');
  if (mail && actor !== 'user') return wrote(mail, 'parameter', telling, task?.evidence[0]);
  return said(actor === 'user' ? 'user' : 'radar', 'recipe', inWords(entry));
}

function byUser(entry: Entry, { zone, isUsers }: Telling): Gloss[] {
  const { details, task } = entry;
  const { to, from } = details;
  const fields = changedFields(entry);
  const gloss = (bearing: Act['bearing'], text = inWords(entry)): Gloss[] => said('user', bearing, text);
  if (to === 'SUSPENDED' && from !== to) return gloss('who', 'You took it over');
  if (from === 'SUSPENDED' && to === 'READY' && !fields.includes('typedByUser'))
    return gloss('who', 'You handed it back to Radar');
  if (to === 'COMPLETED' && from !== to) return gloss('achieves');
  if (from === 'CREATED' && to === 'READY') return isUsers ? [] : gloss('recipe');
  if (fields.includes('type')) return gloss('recipe');
  // Putting it off or away does nothing towards the goal.
  if (to === 'DELETED') return gloss('interruption');
  if (fields.includes('pinned')) return gloss('interruption', task?.pinned ? 'You pinned it' : 'You unpinned it');
  if (!fields.includes('snoozedUntil')) return gloss('parameter');
  const until = task?.snoozedUntil;
  return gloss('interruption', until ? `You snoozed it until ${spokenTime(until, zone)}` : 'You ended its snooze');
}

function bySpecialist(entry: Entry, telling: Telling): Gloss[] {
  const { task, before, mail, prompt, actor } = entry;
  if (!task || !before) return [];
  const closed = isOpen(before.state) && !isOpen(task.state);
  const bearing = closed ? (task.state === 'COMPLETED' ? 'achieves' : 'interruption') : 'step';
  if (actor === 'delegate') return said('other', bearing, inWords(entry));
  // The task manager cancels a task only when the user has stopped it, and that is told already.
  if (actor === 'radar') return said('radar', bearing, task.state !== 'CANCELLED' && closed && inWords(entry));
  const news = task.progress !== before.progress && task.progress;
  const byHand = bearing === 'achieves' && prompt?.type === 'calendar.changed' && !telling.hasScheduled;
  return [
    ...said(doerOf(before) === 'others' ? 'other' : 'user', bearing, byHand && 'It was done by hand in the calendar'),
    ...(mail && (news || closed) ? wrote(mail, closed ? bearing : 'parameter', telling) : []),
    ...said('radar', bearing, news || (closed && inWords(entry))),
  ];
}

function ofPlan({ type, details, plan, names, actor }: Entry, { zone }: Telling): Gloss[] {
  const shown = (plan?.steps ?? []).filter(({ action }) => !isHousekeeping(action));
  const step = plan?.steps[Number(details.step)];
  const done = ({ action }: PlanStep): string => preview(action, zone, names, true);
  switch (type) {
    case 'plan.approved':
      if (plan?.byHand) return shown.flatMap((one) => said('user', 'step', `By hand in Outlook: ${done(one)}`));
      return details.edited
        ? said('user', 'parameter', 'You changed what Radar proposed, and approved that')
        : said('user', 'who', 'You approved it');
    case 'plan.ended': {
      if (actor === 'user' && details.state === 'refused') return said('user', 'who', 'You said no');
      const isHeldBack = ['stale', 'forbidden', 'done-by-peer'].includes(String(details.state));
      return said('radar', 'step', isHeldBack && shown.length > 0 && `Held back. ${plan?.reason}`);
    }
    case 'action.done':
      return said('radar', 'step', step && (shown.includes(step) || step.action.do === 'hold') && done(step));
    case 'action.failed': {
      const how = details.how === 'unknown' ? 'It was unclear whether this worked' : 'This failed';
      return said('radar', 'step', step && shown.includes(step) && `${how}: ${preview(step.action, zone, names)}`);
    }
    default:
      return [];
  }
}

function glossesOf(entry: Entry, telling: Telling): Gloss[] {
  const { type, actor, details, text } = entry;
  switch (type) {
    case 'task.created':
      return ofCreation(entry, telling);
    case 'task.changed':
      return actor === 'user' ? byUser(entry, telling) : bySpecialist(entry, telling);
    case 'goal.transformed': {
      const bearing = details.how === 'stop' || details.how === 'undo' ? 'interruption' : 'recipe';
      telling.hasScheduled = false;
      return said('user', bearing, TRANSFORMED[String(details.how)]);
    }
    case 'question.asked':
      return said(
        'radar',
        'step',
        details.kind === 'confirm-task' ? 'Asked whether it is a task' : `Asked you: ${text}`,
      );
    case 'question.answered':
      return said('user', 'parameter', details.kind === 'choose' && `You chose ${quote(text ?? '')}`);
    case 'reading.rejected':
      return said('user', 'parameter', `You said ${quote(text ?? '')}`);
    case 'expectation.violated':
      // That the user has yet to answer is plain from the question above it.
      return said('radar', 'step', details.of !== 'user' && text);
    case 'notice.raised':
      return said('radar', 'step', `Told you: ${text}`);
    default:
      if (type === 'action.done' && entry.plan?.specialist && SCHEDULING.includes(details.action))
        telling.hasScheduled = true;
      if (entry.plan && !text) return ofPlan(entry, telling);
      return actor === 'user' ? said('user', 'parameter', text) : said('radar', 'step', text ?? inWords(entry));
  }
}

/** Gives a function that puts each entry of one task, in order, into words. Bookkeeping gives no acts. */
export function actTeller(zone: string): (entry: Entry) => Act[] {
  const telling: Telling = { zone, quoted: new Set(), isUsers: false, hasScheduled: false };
  return (entry) => {
    const { number, at, task, before } = entry;
    const options = task?.options === before?.options ? undefined : task?.options;
    return glossesOf(entry, telling).map((gloss) => ({
      id: `event:${number}`,
      at,
      ...gloss,
      options: gloss.by === 'radar' ? options : undefined,
    }));
  };
}
