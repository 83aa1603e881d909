import type { Line } from '../lines.ts';
import { phrasePattern } from '../patterns.ts';
import { type Ask, LIKELY } from './ask.ts';

/** What is left of an ask that the rest of its mail speaks against. */
export const WAIVED = 0.1;

const TAKES_BACK =
  /^(?:(?:actually|oh|ah|wait|no|sorry|edit|update)\W+)*(?:never ?mind|nvm|(?:scratch|ignore|forget) that)(?=\W*$|[,;:.]| [–—-])/i;
/** Said of the whole mail, and not as in "no action is needed on the lease". */
const ASKS_NOTHING =
  /\b(?:no (?:action|reply|response)(?: is)? (?:needed|required|necessary)|nothing (?:for you )?to do|nothing (?:is )?(?:needed|required))(?: (?:from you|(?:from|on) your (?:side|end|part)))?(?=\W*$|,)/i;
const TURNS_TO_READER = phrasePattern(['your?', 'please', 'pls', 'kindly']);
const BUTTON = /^\S+(?: \S+){0,2}(?<![.?!:])$/;

export const asksNothing = (lines: readonly Line[]): boolean => lines.some(({ text }) => ASKS_NOTHING.test(text));

const isTakenBack = ({ line }: Ask, lines: Line[]): boolean => TAKES_BACK.test(lines[line.index + 1]?.text ?? '');

const isPlain = ({ act, wording, line, deadline }: Ask): boolean =>
  act === 'promise' || wording.form === 'order' || deadline !== null || TURNS_TO_READER.test(line.text);

/** Quiets an ask that is taken back at once, musings in a mail that says it needs nothing, and the buttons of a notice. */
export function withWaivers(asks: Ask[], lines: Line[], automated: boolean): Ask[] {
  const onlyInforms = asksNothing(lines);
  const isButton = ({ line }: Ask): boolean => automated && !line.listItem && BUTTON.test(line.text);
  const saysItInWords = asks.some((ask) => ask.chance >= LIKELY && !isButton(ask));
  const isWaived = (ask: Ask): boolean =>
    isTakenBack(ask, lines) || (onlyInforms && !isPlain(ask)) || (saysItInWords && isButton(ask));
  return asks.map((ask) => (isWaived(ask) ? { ...ask, chance: ask.chance * WAIVED } : ask));
}
