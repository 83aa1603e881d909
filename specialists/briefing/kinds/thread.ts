import type { WishOf } from '../../../core/briefing.ts';
import { Refusal } from '../../../core/errors.ts';
import { isOwn, type Mail } from '../../../core/mail.ts';
import { bareSubject } from '../../../core/message.ts';
import type { SpecialistContext } from '../../../core/specialist.ts';
import { counted } from '../../../core/wording.ts';
import type { Draft, DraftLine } from '../draft.ts';
import { itemsOf } from '../items.ts';
import { isDecision, isUnanswered, keySentences, type Said, sentencesOf } from '../key-sentences.ts';
import { taskSection } from '../task-lines.ts';
import { called, dayOf, namesInShort, noteOf, oneLine } from '../wording.ts';

const ROOM = 18;
const MOST_DECISIONS = 5;
const MOST_ASKS = 4;
const MOST_KEY_SENTENCES = 8;

const authorOf = (mail: Mail): string => {
  if (mail.forged) return `${mail.from.email} (not verified)`;
  return isOwn(mail) ? 'you' : called(mail.from);
};

/** Every line but a task's is a sentence of the thread, word for word. */
export async function draftCatchUp({ mailId }: WishOf<'thread'>, context: SpecialistContext): Promise<Draft> {
  const zone = context.me.timeZone;
  const { mail, tasks } = await context.conversation(mailId);
  const [first, last] = [mail[0], mail.at(-1)];
  if (!first || !last) throw new Refusal('not-found', 'There is no such message.');
  const lineOf = (id: string, text: string, from: Mail, reason?: string): DraftLine => ({
    id,
    text: oneLine(text, 400),
    note: noteOf(authorOf(from), dayOf(from.sentAt, zone), reason),
    source: { kind: 'mail', id: from.id },
  });
  const quoted = ({ text, mail: from, place }: Said): DraftLine => lineOf(`${from.id} ${place}`, text, from);

  // An open task speaks for its sentence, and a dismissed one must not come back as a quotation.
  const open = tasks.filter(({ ended }) => !ended);
  const restsOn = (some: typeof tasks, { text }: Said): boolean =>
    some.some(({ evidence }) => evidence.some((one) => one.includes(text) || text.includes(one)));
  const spokenFor = [...open, ...tasks.filter(({ state }) => state === 'DELETED')];
  const said = sentencesOf(mail).filter((one) => !restsOn(spokenFor, one));
  const decisions = said.filter(isDecision).slice(-MOST_DECISIONS);
  const asks = said
    .filter((one) => isUnanswered(one, mail) && !decisions.includes(one) && !restsOn(tasks, one))
    .slice(-MOST_ASKS);
  const key = keySentences(said, [...decisions, ...asks], Math.min(MOST_KEY_SENTENCES, mail.length + 2));

  const trimmed = mail.filter((one) => one.trimmed).length;
  const days = [...new Set([first, last].map(({ sentAt }) => dayOf(sentAt, zone)))].join(' to ');
  const mine = taskSection({ id: 'open', title: 'Still open' }, await itemsOf(open, context), context, ({ task }) => ({
    source: { kind: 'task', id: task.id },
  }));
  return {
    title: oneLine(bareSubject(first.subject), 120) || '(no subject)',
    about: `${counted(mail.length, 'message')} from ${namesInShort([...new Set(mail.map(authorOf))])}, ${days}`,
    remarks:
      trimmed > 0 ? [`Of ${counted(trimmed, 'older message')} Radar keeps only the asks, promises and answers.`] : [],
    readers: [],
    room: ROOM,
    ifEmpty: 'Nothing in it stands out.',
    sections: [
      { id: 'key', title: 'What was said', lines: key.map(quoted) },
      { id: 'decided', title: 'Decided', lines: decisions.map(quoted) },
      { ...mine, lines: [...mine.lines, ...asks.map(quoted)] },
      {
        id: 'unread',
        title: 'Radar could not read',
        lines: mail
          .filter(({ status }) => status === 'not-analysed')
          .map((one) => lineOf(one.id, one.subject || '(no subject)', one, one.reason)),
      },
    ],
  };
}
