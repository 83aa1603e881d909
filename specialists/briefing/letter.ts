import type { Plan } from '../../core/action.ts';
import { type Briefing, briefingInWords, linesOf, withLines } from '../../core/briefing.ts';
import { Refusal } from '../../core/errors.ts';
import { isMe } from '../../core/person.ts';
import type { Effect, SpecialistContext } from '../../core/specialist.ts';
import { HOUR, later } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { briefingInHtml } from './html.ts';
import { namesInShort, oneLine } from './wording.ts';

/** A mail that nobody has approved by then would be old news, and the next morning's would pile on it. */
const FRESH_FOR = 20 * HOUR;

/** Hands the briefing to the gate as mail. The plan's key is the briefing's id. */
export function send(briefing: Briefing, to: string[], { me, now }: SpecialistContext): Effect {
  const isForMe = to.every((email) => isMe(me, email));
  const letter = withLines(briefing, (line) => isForMe || !line.private);
  if (linesOf(letter).every(({ leftOut }) => leftOut))
    throw new Refusal('invalid', 'The briefing has no line to send. Private ones go only to you.');
  const subject = oneLine(`${letter.title}: ${letter.about}`, 200);
  const mail = { to, cc: [], subject, text: briefingInWords(letter), html: briefingInHtml(letter) };
  return { kind: 'act', key: briefing.id, actions: [{ do: 'send', mail }], expires: later(now, FRESH_FOR) };
}

function fateOf({ state, reason, steps: [step] }: Plan, when: string): string {
  if (state !== 'done' || !step || !('mail' in step.action))
    return state === 'refused' ? 'You chose not to send it.' : `It was not sent. ${reason ?? ''}`.trim();
  const readers = namesInShort(step.action.mail.to);
  return step.action.do === 'send' ? `Sent to ${readers} on ${when}.` : `A draft to ${readers} is in your mailbox.`;
}

export async function noteDelivery(plan: Plan, context: SpecialistContext): Promise<Effect[]> {
  const briefing = await context.briefing(plan.key);
  const delivery = fateOf(plan, spokenTime(context.now, context.me.timeZone));
  return briefing ? [{ kind: 'brief', briefing: { ...briefing, delivery } }] : [];
}
