import type { Act } from '../../core/api/history.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { nameOf } from '../../core/person.ts';
import { isOpen } from '../../core/task-states.ts';
import { preview } from '../actions/preview.ts';
import { inWords } from '../tasks/history.ts';
import { changedFields, type Entry } from './record.ts';

type Gloss = Pick<Act, 'by' | 'text' | 'bearing' | 'mailId'>;

const LONGEST_QUOTE = 160;

const TRANSFORMED: Record<string, string> = {
  stop: 'You stopped it',
  undo: 'You undid it',
  retry: 'You asked to try it again',
  revisit: 'You went back to it',
  replay: 'You asked for the same again',
};

const quoted = (text: string): string => `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;

function wrote(mail: Mail, bearing: Act['bearing'], evidence?: string): Gloss {
  const words =
    evidence ??
    (mail.sentences.find(({ acts }) => Object.values(acts).some((chance) => chance >= 0.5)) ?? mail.sentences[0])?.text;
  const text = `${isOwn(mail) ? 'You' : nameOf(mail.from)} wrote${words ? `: ${quoted(words)}` : ''}`;
  return { by: isOwn(mail) ? 'user' : 'other', text, bearing, mailId: mail.id };
}

function byUser(entry: Entry): Gloss[] {
  const { to, from } = entry.details;
  const fields = changedFields(entry);
  const gloss = (bearing: Act['bearing'], text = inWords(entry)): Gloss[] =>
    text ? [{ by: 'user', text, bearing }] : [];
  if (to === 'SUSPENDED' && from !== to) return gloss('who', 'You took it over');
  if (from === 'SUSPENDED' && to === 'READY' && !fields.includes('typedByUser'))
    return gloss('who', 'You handed it back to Radar');
  if (to === 'COMPLETED' && from !== to) return gloss('achieves');
  if (fields.includes('type') || (from === 'CREATED' && to === 'READY')) return gloss('recipe');
  // Putting it off or away does nothing towards the goal.
  return gloss(fields.includes('snoozedUntil') || to === 'DELETED' ? 'interruption' : 'parameter');
}

function bySpecialist(entry: Entry, told: Set<string>): Gloss[] {
  const { task, before, mail } = entry;
  if (!task || !before) return [];
  const closed = isOpen(before.state) && !isOpen(task.state);
  const news = task.progress !== before.progress && task.progress && entry.actor !== 'radar';
  const bearing = closed ? (task.state === 'COMPLETED' ? 'achieves' : 'interruption') : 'step';
  const heard =
    mail && mail.byRadar !== 'ours' && !told.has(mail.id) && (news || closed)
      ? [wrote(mail, closed ? bearing : 'parameter')]
      : [];
  if (mail && heard.length > 0) told.add(mail.id);
  const text = news ? task.progress : closed && inWords(entry);
  return [...heard, ...(text ? [{ by: 'radar', text, bearing } as const] : [])];
}

function ofPlan({ type, details, plan, actor }: Entry, zone: string): Gloss[] {
  const step = plan?.steps[Number(details.step)];
  if (type === 'plan.approved')
    return [{ by: 'user', text: `You ${details.edited ? 'edited and ' : ''}approved it`, bearing: 'who' }];
  if (type === 'plan.ended' && actor === 'user' && details.state === 'refused')
    return [{ by: 'user', text: 'You said no', bearing: 'who' }];
  if (type === 'plan.ended' && details.state === 'stale')
    return [{ by: 'radar', text: `Held back. ${plan?.reason}`, bearing: 'step' }];
  if (!step || ['label', 'todo', 'release', 'discard'].includes(step.action.do)) return [];
  if (type === 'action.done') return [{ by: 'radar', text: `Done: ${preview(step.action, zone)}`, bearing: 'step' }];
  return type === 'action.failed'
    ? [{ by: 'radar', text: `Failed: ${preview(step.action, zone)}`, bearing: 'step' }]
    : [];
}

function glossesOf(entry: Entry, zone: string, told: Set<string>): Gloss[] {
  const { type, actor, details, text, mail, task } = entry;
  switch (type) {
    case 'task.created':
      if (mail) told.add(mail.id);
      return [
        mail && actor !== 'user'
          ? wrote(mail, 'parameter', task?.evidence[0])
          : { by: actor === 'user' ? 'user' : 'radar', text: inWords(entry) ?? '', bearing: 'recipe' },
      ];
    case 'task.changed':
      return actor === 'user' ? byUser(entry) : bySpecialist(entry, told);
    case 'goal.transformed':
      return [
        {
          by: 'user',
          text: TRANSFORMED[String(details.how)] ?? '',
          bearing: details.how === 'stop' || details.how === 'undo' ? 'interruption' : 'recipe',
        },
      ];
    case 'question.asked':
      return [{ by: 'radar', text: `Asked you: ${text}`, bearing: 'step' }];
    case 'question.answered':
      return details.kind === 'choose'
        ? [{ by: 'user', text: `You chose ${quoted(text ?? '')}`, bearing: 'parameter' }]
        : [];
    case 'notice.raised':
      return [{ by: 'radar', text: `Told you: ${text}`, bearing: 'step' }];
    default:
      return text ? [{ by: 'radar', text, bearing: 'step' }] : ofPlan(entry, zone);
  }
}

/** Gives a function that puts each entry of one task, in order, into words. Bookkeeping gives no acts. */
export function actTeller(zone: string): (entry: Entry) => Act[] {
  const told = new Set<string>();
  return (entry) => {
    const { number, at, task, before } = entry;
    const options = task?.options === before?.options ? undefined : task?.options;
    return glossesOf(entry, zone, told).map((gloss) => ({
      id: `event:${number}`,
      at,
      ...gloss,
      options: gloss.by === 'radar' ? options : undefined,
    }));
  };
}
