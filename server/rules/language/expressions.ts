import {
  EmbeddedActionsParser,
  type IOrAlt,
  type IParserErrorMessageProvider,
  type IToken,
  type TokenType,
} from 'chevrotain';
import { isOneOf } from './lexer.ts';
import { Problem } from './problem.ts';
import { attribute, type Condition, type Expression, type Operator, the, word } from './syntax.ts';
import { T } from './tokens.ts';
import { FUNCTIONS, singular } from './vocabulary.ts';

/** A message is only what was expected. `read.ts` makes a sentence of it. */
const EXPECTATIONS: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => expected.LABEL ?? expected.name,
  buildNotAllInputParsedMessage: () => '“and” or the end of the rule',
  buildNoViableAltMessage: ({ customUserDescription }) => customUserDescription ?? 'something else',
  buildEarlyExitMessage: ({ customUserDescription }) => customUserDescription ?? 'something else',
};

/** Where each name stands in the text. It is kept apart, so that two wordings of a rule give equal trees. */
export const places = new WeakMap<object, { offset: number; length: number }>();

export interface Name {
  name: string;
  written: string;
  offset: number;
}

const operation = (operator: Operator, left: Expression, right: Expression): Expression => ({
  is: 'operation',
  operator,
  left,
  right,
});

export const fromNow = (length: Expression): Expression =>
  length.is === 'operation' && length.operator === 'after' ? length : operation('after', length, word('now'));

/** The grammar of values. Chevrotain first runs each rule on dummies, so whatever looks into a result is an `ACTION`. */
export abstract class ExpressionGrammar extends EmbeddedActionsParser {
  protected abstract restriction: (type: string, label?: string) => Condition;
  /** The object of the nearest "whose", which "it" and a bare attribute mean. */
  protected subject?: Expression;

  constructor() {
    super(Object.values(T), { maxLookahead: 1, errorMessageProvider: EXPECTATIONS });
  }

  protected sees(ahead: number, ...types: TokenType[]): boolean {
    return isOneOf(this.LA(ahead), ...types);
  }

  /** For a word that means something in one place only, and elsewhere is part of a name. */
  protected reads(ahead: number, spelling: string): boolean {
    return this.LA(ahead).image.toLowerCase() === spelling;
  }

  /** The first alternative that fits. */
  protected first<Result>(index: number, expected: string, alternatives: IOrAlt<Result>[]): Result {
    return this.or(index, { DEF: alternatives, ERR_MSG: expected, IGNORE_AMBIGUITIES: true });
  }

  protected placed<Made extends object>(node: Made, name: Name): Made {
    this.ACTION(() => places.set(node, { offset: name.offset, length: name.written.length }));
    return node;
  }

  private text({ payload, image, startOffset }: IToken): Expression {
    return this.placed<Expression>({ is: 'text', text: payload }, { name: '', written: image, offset: startOffset });
  }

  protected insist(holds: () => boolean, token: IToken, message: string): void {
    this.ACTION(() => {
      if (!holds()) throw new Problem(message, token.startOffset, token.image.length);
    });
  }

  protected name = this.RULE('name', (): Name => {
    const parts: IToken[] = [];
    this.AT_LEAST_ONE({ DEF: () => parts.push(this.CONSUME(T.Name)), ERR_MSG: 'a name' });
    const meant = parts.map((part) => (part.tokenType === T.Word && part.payload) || part.image);
    const name = meant
      .join(' ')
      .toLowerCase()
      .replace(/[\s_-]+/g, ' ')
      .trim();
    return { name, written: parts.map(({ image }) => image).join(' '), offset: parts[0]?.startOffset ?? 0 };
  });

  protected label = this.RULE('label', (): string | undefined =>
    this.OPTION({
      GATE: () => this.sees(2, T.Word, T.A) && this.sees(3, T.Close),
      DEF: () => {
        this.CONSUME(T.Open);
        const { image } = this.first(0, 'a letter', [
          { ALT: () => this.CONSUME(T.Word) },
          { ALT: () => this.CONSUME(T.A) },
        ]);
        this.CONSUME(T.Close);
        return this.ACTION(() => image.toUpperCase());
      },
    }),
  );

  protected clock = this.RULE('clock', (): number => {
    const token = this.CONSUME(T.Clock);
    this.insist(() => token.payload <= 24 * 60, token, `“${token.image}” is not a time of day.`);
    return token.payload;
  });

  protected date = this.RULE('date', (): string => {
    const token = this.CONSUME(T.Date);
    this.insist(
      () => new Date(token.payload).toJSON()?.startsWith(token.payload),
      token,
      `“${token.image}” is not a date.`,
    );
    return token.payload;
  });

  /** "3", "3 days", "a week ago", "2 working days from now". */
  private quantity = this.RULE('quantity', (): Expression => {
    const amount = this.first(0, 'a number', [
      { ALT: () => this.CONSUME(T.Number).payload },
      { ALT: () => this.CONSUME(T.A) && 1 },
      { ALT: () => this.CONSUME(T.Minus) && 0 - this.CONSUME2(T.Number).payload },
    ]);
    const unit = this.OPTION(() => this.CONSUME(T.Unit).payload);
    const more = this.OPTION3({
      GATE: () => unit === 'hour' && this.LA(2).payload === 'minute',
      DEF: () => [this.CONSUME3(T.Number).payload, this.CONSUME2(T.Unit)][0],
    });
    const duration: Expression = more
      ? { is: 'duration', amount: amount * 60 + more, unit: 'minute' }
      : { is: 'duration', amount, unit };
    const relative = this.OPTION2({
      GATE: () => unit !== undefined && (!this.sees(1, T.Word) || this.reads(1, 'away')),
      DEF: () =>
        this.first(1, '“from now”', [
          { ALT: () => operation(this.CONSUME(T.Ago).payload, duration, word('now')) },
          { ALT: () => this.CONSUME(T.Word) && fromNow(duration) },
          { ALT: () => this.CONSUME(T.From) && operation('after', duration, this.SUBRULE(this.operand)) },
          { ALT: () => this.CONSUME(T.After) && operation('after', duration, this.SUBRULE2(this.operand)) },
          { ALT: () => this.CONSUME(T.Before) && operation('before', duration, this.SUBRULE3(this.operand)) },
        ]),
    });
    return relative ?? (unit ? duration : { is: 'number', value: amount });
  });

  private bracketed = this.RULE('bracketed', (): Expression[] => {
    const items: Expression[] = [];
    this.CONSUME(T.Open);
    this.MANY_SEP({ SEP: T.Comma, DEF: () => items.push(this.SUBRULE(this.expression)) });
    this.CONSUME(T.Close);
    return items;
  });

  /** What follows "every", or a plural. */
  private members = this.RULE('members', (name: Name, label?: string): Expression => {
    const type = this.ACTION(() => singular(name.name));
    const where = this.OPTION(() => this.SUBRULE(this.restriction, { ARGS: [type, label] }));
    return this.placed<Expression>({ is: 'every', type, ...(label && { label }), ...(where && { where }) }, name);
  });

  /** "the sender of the message", "my calendar", "a timezone (T)", "Helen". */
  private nounPhrase = this.RULE('nounPhrase', (): Expression => {
    const article = this.OPTION(() =>
      this.first(0, '“the”', [
        { ALT: () => this.CONSUME(T.The) },
        { ALT: () => this.CONSUME(T.My) },
        { ALT: () => this.CONSUME(T.A) },
      ]),
    );
    const name = this.SUBRULE(this.name);
    const label = this.SUBRULE(this.label) ?? article?.payload;
    const noun = (): Expression => {
      if (isOneOf(article, T.My)) return name.name === 'calendar' ? the('calendar') : attribute(name.name, word('me'));
      return {
        is: 'noun',
        name: name.name,
        written: name.written,
        label,
        article: article && (isOneOf(article, T.A) ? 'a' : 'the'),
      };
    };
    const owned = this.OPTION2(
      () => this.CONSUME(T.Of) && this.placed(attribute(name.name, this.SUBRULE(this.operand)), name),
    );
    const members = this.OPTION3({
      GATE: () => !owned && !isOneOf(article, T.A) && this.sees(1, T.Whose, T.Where),
      DEF: () => this.SUBRULE(this.members, { ARGS: [name, label] }),
    });
    return owned ?? members ?? this.placed(noun(), name);
  });

  private simple = this.RULE(
    'simple',
    (): Expression =>
      this.first<Expression>(0, 'a value', [
        { ALT: () => this.text(this.CONSUME(T.Text)) },
        { ALT: () => ({ is: 'clock', minutes: this.SUBRULE(this.clock) }) },
        { ALT: () => ({ is: 'date', date: this.SUBRULE(this.date) }) },
        { ALT: () => word(this.CONSUME(T.Constant).payload) },
        { ALT: () => word(this.CONSUME(T.Times).payload) },
        {
          ALT: () => this.CONSUME(T.It) && (this.subject ?? { is: 'noun', name: 'it', written: 'it', article: 'the' }),
        },
        { GATE: () => !this.sees(1, T.A) || this.sees(2, T.Unit), ALT: () => this.SUBRULE(this.quantity) },
        { ALT: () => this.CONSUME(T.In) && fromNow(this.SUBRULE2(this.quantity)) },
        {
          ALT: () => {
            const isSet = this.ACTION(() => this.LA(1).image === '{');
            const items = this.SUBRULE(this.bracketed);
            return (!isSet && items.length === 1 && items[0]) || { is: 'list', items };
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.Every);
            return this.SUBRULE(this.members, { ARGS: [this.SUBRULE(this.name), this.SUBRULE(this.label)] });
          },
        },
        {
          GATE: () => this.sees(2, T.Open) && Object.hasOwn(FUNCTIONS, this.LA(1).image.toLowerCase()),
          ALT: () => {
            const token = this.CONSUME(T.Name);
            const [name, values] = [token.image.toLowerCase(), this.SUBRULE2(this.bracketed)];
            const count = FUNCTIONS[name];
            this.insist(
              () => values.length === (count ?? (values.length || 1)),
              token,
              `“${name}” takes ${count ?? 'one or more'} values.`,
            );
            return { is: 'call', name, values };
          },
        },
        { ALT: () => this.SUBRULE(this.nounPhrase) },
      ]),
  );

  protected operand: () => Expression = this.RULE('operand', (): Expression => {
    let value = this.SUBRULE(this.simple);
    this.MANY(() => {
      this.CONSUME(T.Owns);
      const name = this.SUBRULE(this.name);
      value = this.placed(attribute(name.name, value), name);
    });
    return value;
  });

  private product = this.RULE('product', (): Expression => {
    let value = this.SUBRULE(this.operand);
    this.MANY(() => {
      value = operation(this.CONSUME(T.Product).payload, value, this.SUBRULE2(this.operand));
    });
    return value;
  });

  protected expression: () => Expression = this.RULE('expression', (): Expression => {
    let value = this.SUBRULE(this.product);
    this.MANY(() => {
      const sign = this.first<Operator>(0, '“+”', [
        { ALT: () => this.CONSUME(T.Plus) && '+' },
        { ALT: () => this.CONSUME(T.Minus) && '-' },
      ]);
      value = operation(sign, value, this.SUBRULE2(this.product));
    });
    this.OPTION({
      GATE: () => this.sees(1, T.Clock) || this.sees(2, T.Clock),
      DEF: () => {
        this.OPTION2(() => this.CONSUME(T.At));
        value = operation('at', value, { is: 'clock', minutes: this.SUBRULE(this.clock) });
      },
    });
    return value;
  });
}
