import type { TextSpan } from '../../core/extractor.ts';

const MASK = '\uE000';

/** In a pattern over masked text: one name, and several joined as in "Ann, Bo and Cy". */
export const NAME = `${MASK}+(?!${MASK})`;
export const NAMES = String.raw`${NAME}(?:(?:\s?[,/&+]\s?|,? and |,? or | )${NAME}){0,8}`;

/** The text with its names blanked and its apostrophes plain, at the same length, so that patterns can speak of "a name". */
export function masked(text: string, names: readonly Pick<TextSpan, 'from' | 'to'>[]): string {
  const characters = text.replaceAll('’', "'").split('');
  for (const { from, to } of names) characters.fill(MASK, from, to);
  return characters.join('');
}

/** Groups annotations by the sentence in which they stand. */
export function bySentence<Item>(
  items: readonly Item[],
  sentenceOf: (item: Item) => number,
): (sentence: number) => Item[] {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const group = groups.get(sentenceOf(item));
    if (group) group.push(item);
    else groups.set(sentenceOf(item), [item]);
  }
  return (sentence) => groups.get(sentence) ?? [];
}
