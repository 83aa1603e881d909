/** Words that say nothing of what a line is about. */
const EMPTY = new Set(
  `about after again all also and another answer any anything are around ask back been before being both but can could did does
   each following for from get give going got had has have her here him his how into its just know let like made make may more much need new
   next not now off once one only other our out over own please put said say see send sent shall she should some something such
   take tell than thanks that the their them then there these they thing think this those time too under until very wait want was
   way well were what when where whether which while who why will with would yes yet you your
   today tomorrow week month monday tuesday wednesday thursday friday saturday sunday`.split(/\s+/),
);

/** The words that carry a text's meaning, in lower case and in their order. */
export const contentWords = (text: string): string[] =>
  (text.toLowerCase().match(/\p{L}[\p{L}\d]{2,}(?:['’]\p{L}+)?/gu) ?? [])
    .map((word) => word.replace(/['’]s$/, ''))
    .filter((word) => !EMPTY.has(word) && !/['’]/.test(word));

/** A description opens with a verb, which tells what to do and not what it is about. */
export const topicWords = (description: string): string[] => contentWords(description.replace(/^\S+\s/, ''));

const SOCIAL = new Set(['lunch', 'dinner', 'drinks', 'golf', 'birthday', 'wedding', 'party', 'haircut', 'gym']);

/** A meeting that is named for nothing but its meal or its occasion. "Lunch about the renewal" is work. */
export function isSocial(title: string): boolean {
  const words = contentWords(title);
  return words.length > 0 && words.every((word) => SOCIAL.has(word));
}
