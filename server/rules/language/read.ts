import type { IToken } from 'chevrotain';
import type { RuleError } from '../../../core/api/rules.ts';
import { parseStatement } from './grammar.ts';
import { isOneOf, Stray, statementsOf, tokenise, Unclosed } from './lexer.ts';
import { COMPARISON_WORDS, KEYWORDS, VERB_WORDS } from './phrases.ts';
import { didYouMean, nearest, Problem } from './problem.ts';
import { ownNamesIn, resolve } from './resolve.ts';
import type { Rule } from './syntax.ts';
import { T } from './tokens.ts';
import { MEANINGS } from './vocabulary.ts';

const LIMITS = { characters: 500_000, words: 1000, brackets: 20, errors: 100 };

export interface WrittenRule {
  rule: Rule;
  /** As it was written, with its comments. */
  text: string;
}

export interface Reading {
  rules: WrittenRule[];
  /** Present when the text says whether its rules are ordered. */
  ordered?: boolean;
  errors: RuleError[];
}

const NOUNS = [...MEANINGS].flatMap(([type, meanings]) =>
  [type, ...meanings.keys()].flatMap((name) => name.split(' ')),
);
const KNOWN = new Set([...KEYWORDS, ...NOUNS, 'rule']);
const EXAMPLES: Record<string, string> = {
  'a comparison': ' such as “is” or “contains”',
  'an action': ' such as “set”, “tell me” or “dismiss the task”',
  'a value': ' such as a number or text in quotes',
};
const WHOLE_EXAMPLE = ' A rule reads like this: If the sender of the message is "fred@a.example" then ask me.';

const at = (token: IToken, message: string): Problem => new Problem(message, token.startOffset, token.image.length);

/** A misspelt keyword passes for part of a name, so the parser stops a little after it. */
function misspelling(tokens: IToken[], index: number, expected: string): [IToken, string] | undefined {
  const named = (expected.match(/(?<=“)\w+(?=”)/g) ?? []).map((one) => one.toLowerCase());
  const words =
    expected === 'an action'
      ? VERB_WORDS
      : expected.startsWith('“If”')
        ? [...named, 'rule', ...VERB_WORDS]
        : expected === 'a comparison'
          ? COMPARISON_WORDS
          : [...named, ...KEYWORDS, 'rule'];
  const suspects = tokens.slice(expected === 'an action' ? index : Math.max(0, index - 3), index + 1).reverse();
  for (const token of suspects.filter((one) => isOneOf(one, T.Word) && !KNOWN.has(one.image.toLowerCase()))) {
    const near = nearest(token.image.toLowerCase(), words);
    if (near) return [token, near];
  }
  return undefined;
}

export function checkSize(tokens: IToken[]): void {
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    depth += Number(isOneOf(token, T.Open)) - Number(isOneOf(token, T.Close));
    if (token.tokenType === Unclosed)
      throw new Problem(
        `Expected the end of this ${token.image[0] === '[' ? 'comment' : 'quotation'}, which is never closed.`,
        token.startOffset,
      );
    if (token.tokenType === Stray)
      throw at(token, `Expected a word, and found “${token.image}”. Put such text in quotes.`);
    if (depth > LIMITS.brackets) throw at(token, `Brackets may be nested at most ${LIMITS.brackets} deep.`);
    if (index >= LIMITS.words) throw at(token, `A rule may have at most ${LIMITS.words} words.`);
  }
}

function parse(tokens: IToken[]): Rule {
  checkSize(tokens);
  const result = parseStatement(tokens);
  if ('rule' in result) return result.rule;
  const { expected, found } = result;
  const index = found ? tokens.indexOf(found) : tokens.length - 1;
  const [culprit = found, near] = misspelling(tokens, index, expected) ?? [];
  const wanted = `Expected ${expected}${EXAMPLES[expected] ?? ''}`;
  const last = tokens.findLast((token) => !isOneOf(token, T.End));
  if (!culprit) throw new Problem(`${wanted}, but the rule ends here.`, last?.endOffset ?? 0);
  throw at(
    culprit,
    `${wanted}, and found “${culprit.image.slice(0, 60)}”.${didYouMean(near) || (index <= 1 ? WHOLE_EXAMPLE : '')}`,
  );
}

function located(text: string, { message, offset, length }: Problem): RuleError {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1, length, message };
}

const tidy = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** Reads the text of any number of rules. `others` are rules beside them, whose objects and attributes they may use. */
export function readRules(source: string, others: Rule[] = []): Reading {
  const text = tidy(source);
  const reading: Reading = { rules: [], errors: [] };
  const problems: Problem[] = [];
  const attempt = (step: () => unknown): void => {
    try {
      if (problems.length < LIMITS.errors) step();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      problems.push(error);
    }
  };
  if (text.length > LIMITS.characters)
    problems.push(new Problem(`The rules may have at most ${LIMITS.characters.toLocaleString('en')} characters.`, 0));
  const statements = problems.length > 0 ? [] : statementsOf(tokenise(text));
  const parsed: (WrittenRule & { start: number })[] = [];
  let from = 0;
  for (const [index, tokens] of statements.entries()) {
    const [first, end] = [tokens[0], tokens.at(-1)?.endOffset ?? 0];
    // A comment belongs to the rule after it, unless it stands on the last line of the one before.
    const next = statements[index + 1]?.[0]?.startOffset;
    const until =
      next === undefined
        ? text.length
        : end + (/^[ \t]*(?:\[[^\]]*\]|(?:#|\/\/).*)/.exec(text.slice(end, next))?.[0].length ?? 0);
    const own = text
      .slice(from, until)
      .replace(/^[\s.;]+/, '')
      .trimEnd();
    if (isOneOf(first, T.Order)) reading.ordered = first?.payload === 'ordered';
    else attempt(() => parsed.push({ rule: parse(tokens), text: own, start: first?.startOffset ?? 0 }));
    from = until;
  }
  const names = ownNamesIn([...others, ...parsed.map(({ rule }) => rule)]);
  const taken = new Set<string>();
  for (const { rule, text: own, start } of parsed) {
    attempt(() => {
      const name = rule.name?.toLowerCase();
      if (name && taken.has(name))
        throw new Problem(`Expected a name of its own, and another rule is called “${rule.name}”.`, start, 4);
      if (name) taken.add(name);
      reading.rules.push({ rule: resolve(rule, names, start), text: own });
    });
  }
  reading.errors = problems.sort((a, b) => a.offset - b.offset).map((problem) => located(text, problem));
  return reading;
}

/** Reads rules that are kept one by one. One that no longer makes sense gives its error. */
export function readEach(texts: string[]): (Rule | string)[] {
  const guarded = (step: () => Rule): Rule | string => {
    try {
      return step();
    } catch (error) {
      if (error instanceof Problem) return error.message;
      throw error;
    }
  };
  const parsed = texts.map((text) => guarded(() => parse(statementsOf(tokenise(text))[0] ?? [])));
  const names = ownNamesIn(parsed.filter((rule) => typeof rule !== 'string'));
  return parsed.map((rule) => (typeof rule === 'string' ? rule : guarded(() => resolve(rule, names, 0))));
}
