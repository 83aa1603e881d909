import { isVerb, thirdPerson } from './verbs.ts';

/** How a description speaks of one side of a mail: as the user, by name, or as "they" once the name has been given. */
export type Party = 'you' | 'they' | { name: string };

const FORMS = {
  you: { subject: 'you', object: 'you', owner: 'your', owned: 'yours', self: 'yourself' },
  they: { subject: 'they', object: 'them', owner: 'their', owned: 'theirs', self: 'themselves' },
};
const ROLES: Record<string, keyof typeof FORMS.you> = {
  i: 'subject',
  me: 'object',
  us: 'object',
  my: 'owner',
  our: 'owner',
  mine: 'owned',
  myself: 'self',
  you: 'object',
  your: 'owner',
  yours: 'owned',
  yourself: 'self',
};
const CONTRACTED: Record<string, string> = { m: 'am', re: 'are', ve: 'have', ll: 'will', d: 'would' };
const SINGULAR: Record<string, string> = { am: 'is', "don't": "doesn't", "haven't": "hasn't" };
const PLURAL: Record<string, string> = { am: 'are', was: 'were' };
const STATE_VERBS = /^(?:need|want|think|know|like|hear|receive|arrive|owe)$/;
const PRONOUN =
  /“[^”]*”|"[^"]*"|(?<![\w/.@-])(I|[Mm]e|us|[Mm]y(?:self)?|[Oo]ur|mine|[Yy]ou(?:rs?|rself)?)(?:'(m|re|ve|ll|d))?(?![\w/@-]|\.\w)(?=( [\w']+)?)/g;
const BEFORE_A_SUBJECT =
  /\b(?:if|when|what|whether|that|how|where|once|as|which|who|so|unless|before|after|anything|time|why)\s$/i;
const AFTER_A_SUBJECT =
  /^ (?:are|were|have|had|can|could|will|would|need|want|think|sent|mentioned|asked|requested|said|promised)$/;

const possessive = (name: string): string => `${name}'s`;

function agreeing(verb: string, party: Party): string {
  if (typeof party === 'string') return PLURAL[verb] ?? verb;
  return (
    SINGULAR[verb] ??
    ((isVerb(verb) && !/^(?:put|set|read)$/.test(verb)) || STATE_VERBS.test(verb) ? thirdPerson(verb) : verb)
  );
}

/**
 * Retells an author's words to the user: "send me my badge" becomes "send Fred their badge".
 * "Our" is the author's own only when they are from `outside`. Quoted words stay as they are.
 */
export function retold(words: string, author: Party, reader: Party, outside: boolean): string {
  let text = '';
  let done = 0;
  const named = new Set<Party>();
  for (const { 0: whole, 1: pronoun, 2: contraction, 3: next = '', index } of words.matchAll(PRONOUN)) {
    const word = pronoun?.toLowerCase() ?? '';
    const party = word.startsWith('y') ? reader : author;
    const isShared =
      (word === 'our' && (!outside || author === 'you')) ||
      (word === 'us' && words.slice(0, index).trim().includes(' ') && !outside);
    if (!pronoun || isShared || (party === 'you' && party === reader)) continue;
    const isSubject =
      word === 'you' && (contraction || BEFORE_A_SUBJECT.test(words.slice(0, index)) || AFTER_A_SUBJECT.test(next));
    const role = isSubject ? 'subject' : (ROLES[word] ?? 'object');
    const voice = typeof party !== 'string' && (named.has(party) || isSubject || role === 'self') ? 'they' : party;
    named.add(party);
    text += words.slice(done, index);
    done = index + whole.length;
    text +=
      typeof voice === 'string'
        ? FORMS[voice][role]
        : role === 'owner' || role === 'owned'
          ? possessive(voice.name)
          : voice.name;
    if (contraction) text += ` ${agreeing(CONTRACTED[contraction] ?? '', voice)}`;
    else if (word === 'i' && next) {
      text += ` ${agreeing(next.trim(), voice)}`;
      done += next.length;
    }
  }
  return text + words.slice(done);
}
