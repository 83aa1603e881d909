const ONES = 'one two three four five six seven eight nine'.split(' ');
const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const FIRSTS = 'first second third fourth fifth sixth seventh eighth ninth'.split(' ');
const TENTHS = ['tenth', 'eleventh', 'twelfth', ...TEENS.slice(3).map((teen) => `${teen}th`), 'twentieth'];

const VALUES = new Map([
  ...[...ONES, ...TEENS].map((word, index) => [word, index + 1] as const),
  ...[...FIRSTS, ...TENTHS].map((word, index) => [word, index + 1] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
  ['thirtieth', 30],
]);

/** A group that matches any one of the alternatives. */
export const oneOf = (...alternatives: (string | string[])[]): string => `(?:${alternatives.flat().join('|')})`;

export const SMALL_NUMBER = oneOf(TEENS.slice(0, 3), ONES);
export const TWO_FIGURE_NUMBER = oneOf(`${oneOf(TENS)}(?:(?:[ -]| and )${oneOf(ONES)})?`, TEENS);
export const NUMBER = oneOf(TWO_FIGURE_NUMBER, ONES);
export const LARGE_NUMBER = `${oneOf('a', ONES)} (?:hundred(?:(?: and)? ${NUMBER})?|dozen)`;
export const WORD_ORDINAL = oneOf(`(?:twenty|thirty)[ -]${oneOf(FIRSTS)}`, 'thirtieth', TENTHS, FIRSTS);
export const DIGIT_ORDINAL = String.raw`\d{1,2}(?:st|nd|rd|th)`;
export const ORDINAL = oneOf(DIGIT_ORDINAL, WORD_ORDINAL);

const MULTIPLES: Record<string, number> = { dozen: 12, hundred: 100, thousand: 1000 };
const withWord = (sum: number, word: string): number =>
  MULTIPLES[word] ? (sum || 1) * MULTIPLES[word] : sum + (VALUES.get(word) ?? 0);

/** The value of "12", "12th", "twenty first" or "a hundred and ten". */
export const numberIn = (words: string): number =>
  /^[\d.]/.test(words) ? Number.parseFloat(words) : words.split(/[ -]/).reduce(withWord, 0);

export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
export const monthIn = (word: string): number =>
  'jan feb mar apr may jun jul aug sep oct nov dec'.indexOf(word.slice(0, 3)) / 4 + 1;

export const WEEKDAY =
  '(?:mon(?:day)?|tue(?:s(?:day)?)?|wed(?:nesday|s)?|thu(?:r(?:s(?:day)?)?)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)';
export const weekdayIn = (word: string): number => 'mon tue wed thu fri sat sun'.indexOf(word.slice(0, 3)) / 4 + 1;

export const YEAR = String.raw`(?:19|20)\d\d`;

export const ANY_YEAR = oneOf(YEAR, `two thousand(?:(?: and)? ${NUMBER})?`, `(?:nineteen|twenty) ${TWO_FIGURE_NUMBER}`);

/** The year of "2027", "'27", "twenty twenty-seven" or "two thousand and five". */
export function yearIn(words: string): number {
  const [, century, rest = ''] = /^(nineteen|twenty) (.*)/.exec(words) ?? [];
  const year = century ? numberIn(century) * 100 + numberIn(rest) : numberIn(words.replace("'", ''));
  return year < 100 ? year + (year < 70 ? 2000 : 1900) : year;
}

const NEXT = /next|following|coming|upcoming/;
const LAST = /last|previous|past|prior/;
/** Two groups: a word such as "next" or "last", or else one such as "this". */
export const WHICH = `(?:(?:the |this )?(${NEXT.source}|${LAST.source})|(this|the current|current|that same|the same))`;
export const stepOf = (which = ''): number => Number(NEXT.test(which)) - Number(LAST.test(which));

export const NTH = '(first|second|third|fourth|fifth|last|final|1st|2nd|3rd|[45]th)';
/** The last is -1. */
export const nthIn = (word: string): number => (/last|final/.test(word) ? -1 : numberIn(word));

/** Words that make the number after them a label. */
export const NAMES_A_NUMBER = new RegExp(
  String.raw`\b${oneOf(
    'v|ver|version|release|build|upgraded? to|updated? to|score[ds]?|rated|ratio|ext|tel|phone|fax',
    'section|clause|page|slide|chapter|figure|table|row|line|step|item|phase|option|question|sprint|no|ref|room|floor|level',
  )}[.:]? ?$`,
);

/** What may follow a bare number for it to be an hour or a day, rather than a count of something. */
export const NO_NOUN_FOLLOWS = String.raw`(?= ?(?:$|[,.;:!?)](?!\d)|[-–—/(&@])| ${oneOf(
  'to|till?|until|through|thru|and|or|but|on|in|at|for|with|about|from|between|after|before|around|by|if|so|as|then|when|instead',
  'is|are|was|it|back|forward|only|works?|would|will|suits?|sounds|should|could|might|does|doesn|please|pls|sharp|onwards?|latest|though|ok|okay|thanks',
  'today|tonight|tomorrow|yesterday|this|that|next|last|the|my|your|our|i|we|you|local|eastern|central|pacific|[ecmp][sd]?t|gmt|utc|bst|ces?t|ist|uk',
  String.raw`(?:\w+ ){1,2}time`,
  'morning|afternoon|evening',
  WEEKDAY,
)}\b)`;
