import type { Person } from '../../core/person.ts';

const wordsOf = (text = ''): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];
const namesOf = ({ name = '', email }: Person): string[] => wordsOf(`${name} ${email.split('@')[0]}`.slice(0, 100));

export const sharesInitial = (sender: Person, text: string): boolean =>
  namesOf(sender).some((name) => name[0] === wordsOf(text)[0]?.[0]);

/** "Fred", "FB", "Fred A. Becker" or "Fred Becker | Acme", for a mail from Frederick Becker. */
export function isNameOf(sender: Person, text: string): boolean {
  const names = namesOf(sender);
  const words = wordsOf(text.split(/[|,]/)[0]);
  const [first] = words;
  if (first === undefined || words.length > 4 || /[:?]|,$/.test(text)) return false;
  if (words.length === 2 && words[1]?.length === 1) return names.includes(first) && sharesInitial(sender, words[1]);
  if (words.length > 1)
    return (
      names.includes(words.at(-1) ?? '') && (words.length === 2 ? sharesInitial(sender, first) : names.includes(first))
    );
  const isInitials =
    /^\W*(?!OK|NO)\p{Lu}{2,3}$/u.test(text) && sharesInitial(sender, first) && sharesInitial(sender, first.slice(-1));
  return isInitials || names.some((name) => name === first || (first.length > 2 && name.startsWith(first)));
}
