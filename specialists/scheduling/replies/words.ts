// The wordings by which people answer an offer of times.

const oneOf = (...words: string[]): string => `(?:${words.join('|')})`;
const anyWord = (...words: string[]): RegExp => new RegExp(`\\b${oneOf(...words)}\\b`, 'i');

const OFFER = oneOf('one', 'option', 'slot', 'time', 'date', 'suggestion');
const LABEL = oneOf('option', 'number', 'no\\.', 'slot', 'choice');

/** "The second", "option 2", "option b", "#2" or a bare "2", but not "the second half". */
function place(digit: number, names: string[], ordinals: string[], notBefore: string[]): RegExp {
  const ordinal = `${oneOf(...ordinals)}(?! ${oneOf(...notBefore)})`;
  const labelled = `${LABEL} ${oneOf(String(digit), ...names)}`;
  return new RegExp(`\\b${oneOf(ordinal, labelled)}\\b|#${digit}\\b|^\\W*${digit}\\W*$`, 'i');
}

const STRETCHES = ['half', 'week'];
const FIRST = place(
  1,
  ['one', 'a'],
  ['first', '1st', 'earliest', 'earlier', 'former'],
  [...STRETCHES, 'thing', 'of all', 'of the month', 'in the'],
);
const SECOND = place(2, ['two', 'b'], ['second', '2nd', 'middle'], [...STRETCHES, 'thought']);
const THIRD = place(3, ['three', 'c'], ['third', '3rd'], [...STRETCHES, 'party']);
const LAST = new RegExp(
  oneOf(
    `\\b${oneOf('last', 'latest', 'later', 'final')} ${oneOf(OFFER, 'of')}\\b`,
    `\\bthe ${oneOf('last', 'latter')}(?: ${oneOf('works', 'suits', 'is', 'would', 'please')}\\b|\\W*$)`,
  ),
  'i',
);

/** Each place in a list, with its index. */
export const PLACES: [RegExp, number][] = [
  [FIRST, 0],
  [SECOND, 1],
  [THIRD, 2],
  [LAST, -1],
];

/** "The afternoon one", with the hours that it covers. */
export const PARTS_OF_DAY = [
  { words: anyWord(`the morning ${OFFER}`), from: 0, until: 12 },
  { words: anyWord(`the afternoon ${OFFER}`), from: 12, until: 18 },
  { words: anyWord(`the evening ${OFFER}`), from: 17, until: 24 },
];

export const ANY_OF_THEM = anyWord(
  'any',
  'anything',
  'anytime',
  'all',
  'either',
  'both',
  'whichever',
  'you pick',
  'you choose',
  'your pick',
  'your choice',
);

const THEM = `(?:of )?${oneOf('those', 'these', 'them', 'the above', `(?:the|your) ${OFFER}s`)}`;
/** In a negative clause, this turns down every time that was offered. */
export const ALL_OF_THEM = anyWord(
  'none',
  'neither',
  `${oneOf('any', 'either')} ${THEM}`,
  `${oneOf('those', 'these')} ${OFFER}s`,
);

export const NEGATIVE = anyWord(
  "\\w+n['’]t",
  ...['cannot', 'not', 'no good', 'none', 'neither', 'unable', 'wont', 'except'],
  ...['clash', 'clashes', 'conflict', 'tied up', 'busy', 'away', 'unavailable'],
  `${oneOf('is', 'are', 'am', "\\w+['’][sm]")} out`,
);
export const NO_REFUSAL = new RegExp(anyWord('not a problem', 'why not', "why don['’]t", "can['’]t wait"), 'gi');
export const EXCEPT = /^except\b/i;

export const ABOUT_THE_TIMES = anyWord(
  ...['those', 'these', 'them', 'then', 'none', 'neither', 'other', 'another', 'else', 'week'],
  `${oneOf('time', 'slot', 'option', 'date', 'day')}s?`,
);

const INVITATION = 'invit(?:e|ation)';
const IN_THE_CALENDAR = `in ${oneOf('the', 'your', 'our')} ${oneOf('calendars?', 'diary', 'diaries')}`;
const I_SEND = `${oneOf('I', 'we')}${oneOf("['’]ve", "['’]ll", ' have', ' will', ' just')}* ${oneOf('sent', 'send', 'put', 'pop')}`;
export const INVITING = anyWord(
  `${I_SEND}\\b.{0,40}\\b${oneOf(INVITATION, IN_THE_CALENDAR)}`,
  `${INVITATION} ${oneOf('sent', 'to follow', 'is on its way', 'coming')}`,
);
/** "Tell me which suits and I'll send an invite" settles nothing yet. */
export const CONDITIONAL = anyWord(
  'if',
  'once',
  'as soon as',
  'when you',
  'let me know',
  'tell me',
  'pick',
  'confirm and',
);

export const OTHER_WEEK = anyWord('week', 'after next', 'following');
/** Words that tie a weekday to the day of writing. */
export const FROM_TODAY = anyWord('week', 'next', 'this (?:coming|\\w+day)', 'today', 'tomorrow', 'sooner', 'earlier');
export const NAMES_A_ZONE = /\b(?:my|our|your|local) time\b|\b[A-Z][a-z]+ time\b|\b(?:UTC|GMT|[A-Z]{1,3}T)\b/;
export const INSTEAD = anyWord('instead', 'make it', 'rather');

const CONJUNCTION = oneOf('but', 'though', 'however', 'so', 'while');
const OPENING = oneOf('the', 'let', 'how', 'what', 'could', 'can', 'I');
export const CLAUSE_BREAK = new RegExp(
  oneOf('[;:](?!\\d)', '\\s[–—-]\\s', `,? ${CONJUNCTION}\\b`, `,\\s(?=${OPENING}\\b)`, '\\s(?=except\\b)'),
  'i',
);
