// The wordings by which people answer an offer of times.

const oneOf = (...words: string[]): string => `(?:${words.join('|')})`;
const anyWord = (...words: string[]): RegExp => new RegExp(`\\b${oneOf(...words)}\\b`, 'i');

const OFFER = oneOf('one', 'option', 'slot', 'time', 'date', 'suggestion');
const LABEL = oneOf('option', 'number', 'no\\.', 'slot', 'choice');

/** "The second", "option 2", "option b", "#2" or a bare "2", but not "the second half" or "let me ask first". */
function place(digit: number, names: string[], ordinals: string[], notBefore: string[]): RegExp {
  const word = `${oneOf(...ordinals)}(?! ${oneOf(...notBefore)})`;
  const ordinal = oneOf(`(?<=^\\W*|\\b${oneOf('the', 'your', 'or', 'and')} )${word}`, `${word}(?= ${OFFER})`);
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
    `\\bthe ${oneOf('last', 'latter')}(?: ${oneOf('works', 'suits', 'is', 'would', 'please')}\\b|[,.!]|\\W*$)`,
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

/** "3 works for me" is the third time of a numbered list, unless one of them is at three. */
export const BARE_NUMBER = /^\W*([1-3])(?: (?:works|suits|is|would|sounds|it is)|,? please)\b/i;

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

/** These take whatever has not been ruled out. */
export const THE_REST = anyWord(
  ...['the others', 'the other (?:one|two)', 'the rest', 'the remaining'],
  ...["do(?:n['’]t| not) mind", 'no preference', 'up to you'],
);
export const PREFERS = anyWord('prefer\\w*', 'better', 'best', 'ideal(?:ly)?', 'easie(?:r|st)');
export const ONLY = anyWord('only');
/** Worded as a request, these still take a time. */
export const BOOK_IT = anyWord(
  ...[
    '(?:put|pencil|count) (?:me|us|it) (?:down|in)',
    'lock (?:it )?in',
    'go (?:with|for)',
    'book (?:me|us|it|that|\\w+day)',
  ],
  'send (?:\\w+ ){0,4}invit(?:e|ation)',
);
/** "Is the Tuesday one in person?" asks about a time, where "is Tuesday still free?" asks for it. */
export const ASKS_ABOUT = /(?:^|, )(?:is|are|will|does|where|who|how long)\b[^,]*\?$/i;
export const ASKS_FOR = anyWord(
  ...['still', 'free', 'open', 'available', 'possible', 'convenient', 'any', 'anything', 'instead'],
  ...['works?', 'suits?', 'do', 'ok(?:ay)?', 'all ?right', 'fine', 'good', 'better', 'an option'],
);
export const NOT_YET = anyWord("(?:don['’]t|do not) (?:book|confirm|send)\\b.{0,30}\\b(?:yet|until)", 'hold off');
export const CHECKING = anyWord(
  "(?:let me|need to|have to|must|I['’]ll|I will) (?:just |first |double[- ])?(?:check|confirm)",
);
export const GETTING_BACK = anyWord('(?:get|come) back to you', 'let you know', 'revert');
/** The day on which someone is back is not yet a time that suits them. */
export const RETURNING = anyWord('back', 'return\\w*');

const THEM = `(?:of )?${oneOf('those', 'these', 'them', 'the above', `(?:the|your) ${OFFER}s`)}`;
/** In a negative clause, this turns down every time that was offered. */
export const ALL_OF_THEM = anyWord(
  'none',
  'neither',
  `${oneOf('any', 'either')} ${THEM}`,
  `${oneOf('those', 'these')} ${OFFER}s`,
);

const BEING = oneOf('is', 'are', 'am', 'looks', "\\w+['’](?:s|m|re)");
const NO_USE = oneOf('out', 'taken', 'booked', 'full', 'packed', 'tricky', 'difficult', 'bad', 'travell?ing');
export const NEGATIVE = anyWord(
  "\\w+n['’]t",
  ...['cannot', 'not', 'no good', 'none', 'neither', 'unable', 'wont', 'except'],
  ...['clash', 'clashes', 'conflict', 'tied up', 'busy', 'away', 'unavailable'],
  ...['rather than', 'instead of', 'impossible', 'on (?:holiday|vacation|leave)'],
  `${BEING} (?:${oneOf('all', 'both', 'already', 'fully', 'now', 'too', 'a bit')} )*${NO_USE}`,
);
export const NO_REFUSAL = new RegExp(
  anyWord('not a problem', 'why not', "why don['’]t", "can['’]t wait", "do(?:n['’]t| not) mind"),
  'gi',
);
export const EXCEPT = /^except\b/i;

export const ABOUT_THE_TIMES = anyWord(
  ...['those', 'these', 'them', 'then', 'none', 'neither', 'others', 'alternatives?', 'else', 'week'],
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
export const FROM_TODAY = anyWord(
  'week',
  'next',
  'this (?:coming|\\w+day)',
  'today',
  'tomorrow',
  'sooner',
  'earlier',
  'forward',
);
export const NAMES_A_ZONE = /\b(?:my|our|your|local) time\b|\b[A-Z][a-z]+ time\b|\b(?:UTC|GMT|[A-Z]{1,3}T)\b/;
/** Words that ask for a length, rather than only mention one. */
export const SETS_LENGTH = anyWord('need', 'make (?:it|that)', 'allow', 'extend', 'only have', 'keep it to');
export const INSTEAD = anyWord('instead', 'make it', 'rather');

const CONJUNCTION = oneOf('but', 'though', 'however', 'so', 'while');
const OPENING = oneOf('the', 'let', 'how', 'what', 'could', 'can', 'I', 'not');
export const CLAUSE_BREAK = new RegExp(
  oneOf(
    '[;:](?!\\d)',
    '\\s[–—-]\\s',
    `,? ${CONJUNCTION}\\b`,
    `,\\s(?=${OPENING}\\b)`,
    '\\s(?=(?:except|rather than|instead of)\\b)',
  ),
  'i',
);
