import type { Instant } from '../../core/time/instant.ts';
import type { Line } from '../lines.ts';
import { type Ask, LIKELY } from './ask.ts';
import { deadlineOfLine } from './nearby-deadlines.ts';
import { opensWithVerb } from './verbs.ts';
import { isOrder } from './wording.ts';

/** A longer list of things is one errand. */
const MOST_THINGS = 6;
const LONGEST_THING = 100;
const STAND_IN =
  /\b(?:(?:the )?(?:following|below)|these|(?:a )?(?:few|couple of|two|three|four) things)(?: (?:items|things|documents|docs|information|files|tasks|actions))?(?= (?:by|to|for|before|from|with|today|tomorrow)\b|\W*$)/i;
const HOW_TO = /\b(?:steps|instructions|procedures?|directions|one of the following|either)\b/i;
/** A heading that asks nothing, and leads into steps that are only there to be known. */
const EXPLAINS =
  /\b(?:how (?:to|I|you|it)|instructions|directions|to reproduce|for (?:next time|(?:future |your )?reference)|what I did)\b/i;
const NO_THING = /^(?:I|we|it|this|they|he|she|you|there)\b|\b(?:is|are|was|will)\b/i;
const OPEN_ENDED = /^\S+(?: (?:me|us|over))?(?=(?: (?:by|before) .*)?:$)/;

/** The items under a heading. Lines without bullets count when a colon leads into them. */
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
function thingAsked(heading: Ask, item: Line, sentAt: Instant | null): Ask[] {
  if (!isOrder(heading.wording) || item.text.length > LONGEST_THING || NO_THING.test(item.text)) return [];
  const thing = item.text
    .replace(/(?:[.,;]|,? and)+$/, '')
    .replace(/^(?:The|An?|Your|Any|All)\b/, (word) => word.toLowerCase());
  const { words } = heading.wording;
  const filled = STAND_IN.test(words)
    ? words.replace(STAND_IN, () => thing)
    : words.replace(OPEN_ENDED, (verb) => `${verb} ${thing}`);
  if (filled === words) return [];
  const wording = { ...heading.wording, words: filled };
  return [{ ...heading, wording, line: item, evidence: [item], deadline: deadlineOfLine(item, sentAt) }];
}

/** What one item asks under a heading that asks. The heading vouches for an item too terse for the model. */
function itemAsks(heading: Ask, item: Line, own: Ask[], few: boolean, sentAt: Instant | null): Ask[] {
  const worded = own.filter(({ wording }) => wording.form === 'order' || wording.form === 'question');
  const things = worded.length === 0 && few ? thingAsked(heading, item, sentAt) : [];
  if (worded.length === 0) return things.length > 0 ? things : own;
  return worded.map((ask) => ({
    ...ask,
    chance: Math.max(ask.chance, heading.chance),
    act: heading.act === 'promise' || ask.chance < LIKELY ? heading.act : ask.act,
  }));
}

function withListOpened(asks: Ask[], line: Line, items: Line[], sentAt: Instant | null): Ask[] {
  if (items.length === 0) return asks;
  const heading = asks.findLast((ask) => ask.line === line && ask.chance >= LIKELY);
  const others = asks.filter((ask) => !items.includes(ask.line));
  if ((heading ? HOW_TO : EXPLAINS).test(line.text)) return others;
  const opened = items.flatMap((item) => {
    const own = asks.filter((ask) => ask.line === item);
    return heading ? itemAsks(heading, item, own, items.length <= MOST_THINGS, sentAt) : own;
  });
  const likely = opened.filter(({ chance }) => chance >= LIKELY).length;
  const replaced =
    likely > 0 && (STAND_IN.test(line.text) || heading?.wording.form === 'remark' || likely >= items.length);
  const shared = heading?.deadline ?? (/\b(?:by|before|due)\b/i.test(line.text) ? deadlineOfLine(line, sentAt) : null);
  const dated = opened.map((ask) => ({
    ...ask,
    deadline: ask.deadline ?? shared,
    evidence: (heading && replaced) || (shared && !ask.deadline) ? [line, ...ask.evidence] : ask.evidence,
  }));
  return [...others.filter((ask) => !(replaced && ask === heading)), ...dated];
}

/** Puts a list's items in the place of the heading that asks for them, and hands its deadline down. */
export const withListsOpened = (asks: Ask[], lines: Line[], sentAt: Instant | null): Ask[] =>
  lines
    .filter(({ text }) => text.endsWith(':') || STAND_IN.test(text))
    .reduce((result, line) => withListOpened(result, line, itemsUnder(line, lines), sentAt), asks)
    .toSorted((a, b) => a.line.index - b.line.index);
