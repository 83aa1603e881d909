import type { Named } from './known-names.ts';

/** compromise takes over half a second to load and a millisecond a sentence, so it waits until it is needed. */
const tagger = async (): Promise<typeof import('compromise/two').default> => (await import('compromise/two')).default;

const LONGEST_SENTENCE = 400;
const NAME = String.raw`\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?`;
const NOT_ONE_PERSON = /^(?:all|both|team|everyone|everybody|folks|guys|there|again|sirs?|madam|colleagues|friends)\b/i;
const NO_NAME =
  /^(?:hi|hello|hey|thanks|thank|regards|best|also|however|please|yes|no|ok|so|well|sorry|otherwise|finally|note|happy|need)\b/i;
const SURELY_CALLED = new RegExp(
  String.raw`(?<=^(?:Hi|Hey|Hello|Dear),? (?:(?:Mr|Mrs|Ms|Dr|Prof)\.? )?)${NAME}|(?<!\S)@${NAME}`,
  'gu',
);
const BESIDE_ONE_OF_US = new RegExp(
  String.raw`(?<=\b(?:me|you|us|I)(?:,| and) )${NAME}|(?<=(?:with|for|,) )${NAME}(?= and (?:me|you|I)\b)|(?<=with )${NAME}(?= and \p{Lu})|(?<=with ${NAME} and )${NAME}`,
  'gu',
);
const PERHAPS_CALLED = new RegExp(String.raw`^${NAME}(?=\s?[,:/&–—-]|$| to | and \p{Lu}| please| can you)`, 'u');

/** Names that their place gives away: after "Hi", or after an at sign. */
export const greetedNames = (text: string): Named[] =>
  [...text.matchAll(SURELY_CALLED)]
    .filter(([name]) => !NOT_ONE_PERSON.test(name.replace('@', '')))
    .map(({ 0: name, index }) => ({ from: index, to: index + name.length, confidence: 0.8 }));

/** The name that opens a sentence, telling "Bill, please" from "Also, please". */
export async function openingName(text: string): Promise<Named[]> {
  const [name] = PERHAPS_CALLED.exec(text) ?? [];
  if (!name || NOT_ONE_PERSON.test(name) || NO_NAME.test(name)) return [];
  const nlp = await tagger();
  const isPerson = nlp(`I spoke with ${name} today`).has('#Person');
  const { one } = nlp.model() as { one: { lexicon: Record<string, unknown> } };
  const isNoWord = !name.includes(' ') && !(name.toLowerCase() in one.lexicon) && !/(?:ly|ing|ed|ion|s)$/.test(name);
  const asksNext = /^\s?[,–—-]\s?(?:please|(?:can|could|would|will) you)\b/i.test(text.slice(name.length));
  return isPerson || (isNoWord && asksNext) ? [{ from: 0, to: name.length, confidence: isPerson ? 0.7 : 0.5 }] : [];
}

/** Every name that compromise sees in a sentence, and every capitalised word in a list of those to meet that can be nothing else. */
export async function taggedNames(text: string): Promise<Named[]> {
  const nlp = await tagger();
  const names: string[] = nlp(text.slice(0, LONGEST_SENTENCE)).match('#Person+').out('array');
  const { one } = nlp.model() as { one: { lexicon: Record<string, unknown> } };
  const unheardOf = (text.slice(0, LONGEST_SENTENCE).match(BESIDE_ONE_OF_US) ?? []).filter(
    (name) =>
      (!(name.toLowerCase() in one.lexicon) || text.includes(`you, ${name} and `)) &&
      !names.some((other) => other.includes(name) || name.includes(other)),
  );
  return [...names, ...unheardOf]
    .flatMap((name) => name.match(new RegExp(NAME, 'gu')) ?? [])
    .map((name) => ({ from: text.indexOf(name), to: text.indexOf(name) + name.length, confidence: 0.6 }));
}
