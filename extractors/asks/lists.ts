import type { Instant } from '../../core/time/instant.ts';
import type { Ask, Line } from './ask.ts';
import { LIKELY } from './find-asks.ts';
import { deadlineOfLine } from './nearby-deadlines.ts';
import { opensWithVerb } from './verbs.ts';

/** A longer list of things is one errand. */
const MOST_THINGS = 6;
const LONGEST_THING = 100;
const STAND_IN =
  /\b(?:(?:the )?(?:following|below)|these|(?:a )?(?:few|couple of|two|three|four) things)(?: (?:items|things|documents|docs|information|files|tasks|actions))?(?= (?:by|to|for|before|from|with|today|tomorrow)\b|\W*$)/i;
const OPEN_ENDED = /^\S+(?: (?:me|us|over))?(?=(?: (?:by|before) .*)?:$)/;

/** The first sentence of each item under a heading. Lines without bullets count when a colon leads into them. */
function itemsUnder(heading: Line, lines: Line[]): Line[] {
  const after = lines.slice(heading.index + 1);
  const bulleted = after[0]?.listItem;
  if (heading.listItem || (!bulleted && !heading.text.endsWith(':'))) return [];
  const end = after.findIndex((line) =>
    bulleted ? !line.listItem : line.paragraph !== after[0]?.paragraph || !opensWithVerb(line.text),
  );
  return end === -1 ? after : after.slice(0, end);
}

/** "Send me the following:" over "the Q3 budget" is "send me the Q3 budget". */
function thingAsked(heading: Ask, item: Line): Ask | undefined {
  const { form, words } = heading.wording;
  if (form === 'question' || form === 'remark' || item.text.length > LONGEST_THING) return undefined;
  const thing = item.text
    .replace(/(?:[.,;]|,? and)+$/, '')
    .replace(/^(?:The|An?|Your|Any|All)\b/, (word) => word.toLowerCase());
  const filled = STAND_IN.test(words)
    ? words.replace(STAND_IN, () => thing)
    : words.replace(OPEN_ENDED, (verb) => `${verb} ${thing}`);
  return filled === words
    ? undefined
    : { ...heading, wording: { ...heading.wording, words: filled }, line: item, evidence: [item], deadline: null };
}

/** Puts a list's items in the place of the heading that asks for them, and hands its deadline down. */
export function withListsOpened(asks: Ask[], lines: Line[], sentAt: Instant | null): Ask[] {
  let result = asks;
  for (const line of lines) {
    const items = itemsUnder(line, lines);
    if (items.length === 0) continue;
    const heading = result.findLast((ask) => ask.line === line && ask.chance >= LIKELY);
    const leadsIn = line.text.endsWith(':') || STAND_IN.test(line.text);
    const shared =
      heading?.deadline ?? (/\b(?:by|before|due)\b/i.test(line.text) ? deadlineOfLine(line, sentAt) : null);
    const opened = items.flatMap((item) => {
      const own = result.filter((ask) => ask.line === item);
      const worded = own.filter(
        ({ wording, chance }) => wording.form === 'order' || wording.form === 'question' || chance >= LIKELY,
      );
      if (!heading || !leadsIn) return own;
      const thing =
        items.length <= MOST_THINGS &&
        !own.some(({ wording }) => wording.form === 'order' || wording.form === 'question') &&
        thingAsked(heading, item);
      if (thing) return [{ ...thing, deadline: deadlineOfLine(item, sentAt) }];
      return worded.map((ask) => ({
        ...ask,
        chance: Math.max(ask.chance, heading.chance),
        act:
          heading.act === 'promise' || heading.act === 'correction'
            ? heading.act
            : ask.act === 'question'
              ? ask.act
              : ('request' as const),
      }));
    });
    const replaced =
      heading && leadsIn && opened.length > 0 && (STAND_IN.test(line.text) || opened.length === items.length);
    const dated = opened.map((ask) => ({
      ...ask,
      deadline: ask.deadline ?? (leadsIn ? shared : null),
      evidence: replaced || (shared && leadsIn && !ask.deadline) ? [line, ...ask.evidence] : ask.evidence,
    }));
    result = [...result.filter((ask) => !items.includes(ask.line) && !(replaced && ask === heading)), ...dated];
  }
  return result.toSorted((a, b) => a.line.index - b.line.index);
}
