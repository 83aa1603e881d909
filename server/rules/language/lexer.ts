import { createToken, createTokenInstance, type IToken, Lexer, type TokenType, tokenMatcher } from 'chevrotain';
import { type Branch, PHRASES } from './phrases.ts';
import { T } from './tokens.ts';

const sticky =
  (pattern: RegExp) =>
  (text: string, offset: number): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    return pattern.exec(text);
  };

const STARTER = String.raw`(?:if|when|whenever|unless|every|each|always|there\s+(?:is|are)|(?:at|on)\s+\d)\b`;
const GAP = String.raw`(?:[\s:.]|\[[^\]]{0,500}\]|(?:#|//)[^\n]{0,500}\n){0,200}?`;
const NAME = String.raw`(?:(?!\bthen\b)[^\n\r\[]){0,100}?`;
/** A name runs to the colon or line end before the rule proper. With neither, it runs to the rule's first word. */
const HEADERS = [
  String.raw`["“”]([^"“”\n]{1,100})["“”]`,
  String.raw`(?!${STARTER}[^:\n]*\n)(${NAME})(?=[ \t]{0,20}[:\r\n\[]${GAP}${STARTER})`,
  String.raw`((?:(?!\b${STARTER})[^\n\r\[:]){0,100})`,
].map((name) => sticky(new RegExp(String.raw`rule(?![\p{L}\d_-])(?!\s+starts\b)[\s:]{0,20}${name}`, 'iuy')));

function header(text: string, offset: number): RegExpExecArray | null {
  if (text[offset] !== 'r' && text[offset] !== 'R') return null;
  const match = HEADERS.reduce<RegExpExecArray | null>((found, next) => found ?? next(text, offset), null);
  return match && Object.assign(match, { payload: match[1]?.replace(/\s+/g, ' ').trim() });
}

const raw = (name: string, pattern: RegExp | typeof header, group?: string): TokenType =>
  createToken({
    name,
    pattern: pattern instanceof RegExp ? sticky(pattern) : pattern,
    line_breaks: true,
    ...(group && { group }),
  });

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = `(?:${MONTHS.join('|')})[a-z]{0,6}`;

const RAW = {
  Space: raw('Space', /[\s:\u200b]+|\[[^\]]*\]|\/\*(?:(?!\/\*).){0,5000}?\*\/|(?:#|\/\/)[^\r\n]*/sy, Lexer.SKIPPED),
  Header: raw('RawHeader', header),
  Owns: raw('RawOwns', /(?<=[\p{L})])['’]s\b/iuy),
  Quoted: raw(
    'Quoted',
    /"(?:[^"”\\]|\\.)*["”]|[“”„](?:[^"“”\\]|\\.)*["“”]|['‘](?:[^'’\n]|['’](?=\p{L})){0,2000}['’]/uy,
  ),
  Address: raw('Address', /[\w.+-]{0,64}@[a-z\d-]+(?:\.[a-z\d-]+)*/iy),
  Domain: raw('Domain', /[a-z][a-z\d-]{0,62}(?:\.(?!(?:if|when|rule|every)\b)[a-z]{2,})+/y),
  Date: raw(
    'RawDate',
    new RegExp(
      String.raw`\d{4}-\d\d-\d\d|(?:\d\d?(?:st|nd|rd|th)? ${MONTH}|${MONTH} \d\d?(?:st|nd|rd|th)?),? \d{4}`,
      'iy',
    ),
  ),
  Clock: raw('RawClock', /\d\d?(?:[:.]\d\d)? ?[ap](?:m\b|\.m\.)|\d\d?:\d\d/iy),
  Number: raw('RawNumber', /(?:\d{1,15}(?:\.\d{1,15})?|(?<![\p{L}\d"”)])\.\d{1,15})(?: ?%| percent\b)?/iuy),
  Word: raw('RawWord', /\p{L}[\p{L}\p{M}\d_#]*(?:-[\p{L}\d_#]+|['’](?!s\b)\p{L}+)*|[<>!=]=|<>|&&|[<>=&+*×≤≥≠–−-]/uy),
  Mark: raw('Mark', /[(){},;.!/]/y),
  Unclosed: raw('Unclosed', /["“”„[].*/sy),
  Stray: raw('Stray', /./suy),
};

const lexer = new Lexer(Object.values(RAW), { positionTracking: 'onlyOffset' });

/** A character that the language has no use for, or a quote or comment that is never closed. */
export const { Stray, Unclosed } = RAW;

const MARKS: Record<string, TokenType> = {
  '(': T.Open,
  '{': T.Open,
  ')': T.Close,
  '}': T.Close,
  ',': T.Comma,
  '/': T.Product,
};

function minutesOf(text: string): number {
  const [hour = 0, minute = 0] = text.match(/\d+/g)?.map(Number) ?? [];
  const half = /[ap]/i.exec(text)?.[0].toLowerCase();
  if (minute > 59 || (half && hour > 12)) return Infinity;
  return (half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + minute;
}

function isoDate(text: string): string {
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  const [day = '', year] = text.match(/\d+/g) ?? [];
  return month === 0 ? text : `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;
}

const unquoted = (image: string): string =>
  image
    .slice(1, -1)
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replace(/\\(["“”\\n])/g, (_, mark) => (mark === 'n' ? '\n' : mark));

function literal({ tokenType, image, payload }: IToken): [TokenType, unknown] {
  switch (tokenType) {
    case RAW.Header:
      return [T.Header, payload];
    case RAW.Quoted:
      return [T.Text, unquoted(image)];
    case RAW.Address:
    case RAW.Domain:
      return [T.Text, image];
    case RAW.Date:
      return [T.Date, isoDate(image)];
    case RAW.Clock:
      return [T.Clock, minutesOf(image)];
    case RAW.Number:
      return [T.Number, Number.parseFloat(image) / (/[%t]$/i.test(image) ? 100 : 1)];
    case RAW.Mark:
      return [MARKS[image] ?? T.End, image];
    default:
      return [tokenType === RAW.Word ? T.Word : tokenType, undefined];
  }
}

const spelling = ({ image }: IToken): string => image.toLowerCase().replace('’', "'").replace(/[–−]/, '-');

/** The longest known phrase that starts here, and the index of its last word. */
function phraseAt(words: IToken[], start: number): [Branch['row'], number] {
  let found: [Branch['row'], number] = [undefined, start];
  let branch: Branch | undefined = PHRASES;
  for (let index = start; branch; index += 1) {
    const next = words[index];
    branch =
      next && (next.tokenType === RAW.Word || next.tokenType === RAW.Owns)
        ? branch.next.get(spelling(next))
        : undefined;
    if (branch?.row) found = [branch.row, index];
  }
  return found;
}

export const isOneOf = (token: IToken | undefined, ...types: TokenType[]): boolean =>
  token !== undefined && types.some((type) => tokenMatcher(token, type));

const FILLERS = ['please', 'always', 'automatically', 'immediately', 'again', 'either', 'both', 'also'];

/** The plain words for an idiom, all in its place, so that an error points at what was written. */
const spelledOut = (words: string, { startOffset, endOffset }: IToken): IToken[] =>
  tokenise(words).map((token) => Object.assign(token, { startOffset, endOffset }));

/** The text as tokens, each phrase being one. A token's payload is its meaning. */
export function tokenise(text: string): IToken[] {
  const words = lexer.tokenize(text).tokens;
  const tokens: IToken[] = [];
  for (let index = 0; index < words.length; index += 1) {
    const [row, end] = phraseAt(words, index);
    const [first, last] = [words[index], words[end]];
    if (!first || !last || (!row && FILLERS.includes(spelling(first)))) continue;
    const [type, payload] = row ? [row[0], row[2]] : literal(first);
    const after = last.startOffset + last.image.length;
    const token = createTokenInstance(type, text.slice(first.startOffset, after), first.startOffset, after, 0, 0, 0, 0);
    // Punctuation before a joining word says nothing.
    const before = tokens.at(-1);
    if (isOneOf(token, T.And, T.Or, T.Then, T.Otherwise) && isOneOf(before, T.Comma, T.End)) tokens.pop();
    else if (isOneOf(token, T.If, T.Certainty, T.End) && isOneOf(before, T.Comma)) tokens.pop();
    if (type === T.Idiom) tokens.push(...spelledOut(String(payload), token));
    else if (!(isOneOf(token, T.Comma) && isOneOf(before, T.Then, T.Otherwise)))
      tokens.push(Object.assign(token, { payload }));
    index = end;
  }
  return tokens;
}

/** One list of tokens for each rule, so that an error in one leaves the others readable. */
export function statementsOf(tokens: IToken[]): IToken[][] {
  const statements: IToken[][] = [];
  let [current, hasActions]: [IToken[], boolean] = [[], false];
  const close = (): void => {
    if (current.some((token) => !isOneOf(token, T.End))) statements.push(current);
    [current, hasActions] = [[], false];
  };
  for (const [index, token] of tokens.entries()) {
    if (isOneOf(token, T.Header, T.Order) || (hasActions && isOneOf(token, T.If, T.Event))) close();
    const isAfterName = current.length === 1 && isOneOf(current[0], T.Header);
    if (!(isAfterName && isOneOf(token, T.End))) current.push(token);
    const isSecondThen = hasActions && isOneOf(token, T.Then);
    hasActions ||= isOneOf(token, T.Then);
    const joinsActions = isSecondThen || (token.image === ';' && hasActions && isOneOf(tokens[index + 1], T.Verb));
    if (joinsActions) Object.assign(token, { tokenType: T.And, tokenTypeIdx: T.And.tokenTypeIdx });
    else if (isOneOf(token, T.Order) || (isOneOf(token, T.End) && !isAfterName)) close();
  }
  close();
  return statements;
}
