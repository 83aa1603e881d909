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
export const WORD_ORDINAL = oneOf(`(?:twenty|thirty)[ -]${oneOf(FIRSTS)}`, 'thirtieth', TENTHS, FIRSTS);
export const DIGIT_ORDINAL = String.raw`\d{1,2}(?:st|nd|rd|th)`;
export const ORDINAL = oneOf(DIGIT_ORDINAL, WORD_ORDINAL);

/** The value of "12", "12th", "twenty-one" or "twenty first". */
export const numberIn = (words: string): number =>
  /^[\d.]/.test(words)
    ? Number.parseFloat(words)
    : words.split(/[ -]/).reduce((sum, word) => sum + (VALUES.get(word) ?? 0), 0);

export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
export const monthIn = (word: string): number =>
  'jan feb mar apr may jun jul aug sep oct nov dec'.indexOf(word.slice(0, 3)) / 4 + 1;

export const WEEKDAY =
  '(?:mon(?:day)?|tue(?:s(?:day)?)?|wed(?:nesday|s)?|thu(?:r(?:s(?:day)?)?)?|fri(?:day)?|sat(?:urday)?|sun(?:day)?)';
export const weekdayIn = (word: string): number => 'mon tue wed thu fri sat sun'.indexOf(word.slice(0, 3)) / 4 + 1;

export const YEAR = String.raw`(?:19|20)\d\d`;

/** What may follow a bare number for it to be an hour or a day, rather than a count of something. */
export const NO_NOUN_FOLLOWS = String.raw`(?= ?(?:$|[,.;:!?)](?!\d)|[-–—/(&@])| ${oneOf(
  'to|till?|until|through|thru|and|or|but|on|in|at|for|with|about|from|between|after|before|around|by|if|so|as|then|when|instead',
  'is|are|was|it|back|forward|only|works?|would|will|suits?|sounds|should|could|might|does|doesn|please|pls|sharp|onwards?|latest|though|ok|okay|thanks',
  'today|tonight|tomorrow|yesterday|this|that|next|last|the|my|your|our|i|we|you|local|eastern|central|pacific|[ecmp][sd]?t|gmt|utc|bst|ces?t|ist|uk',
  String.raw`(?:\w+ ){1,2}time`,
  'morning|afternoon|evening',
  WEEKDAY,
)}\b)`;
