import { EOF, type IToken } from 'chevrotain';
import { ExpressionGrammar } from './expressions.ts';
import { isOneOf } from './lexer.ts';
import { attribute, type Comparison, type Condition, type Expression, joined, type Test, the, word } from './syntax.ts';
import { T } from './tokens.ts';
import { singular } from './vocabulary.ts';

type Claim = Pick<Test, 'left' | 'comparison' | 'negated'>;

const RELATIONS = new Map<unknown, Comparison>([
  [T.In, 'in'],
  [T.On, 'in'],
  [T.Outside, 'in'],
  [T.At, 'equals'],
  [T.Before, 'less'],
  [T.After, 'more'],
  [T.Between, 'between'],
  [T.Within, 'within'],
  [T.About, 'contains'],
]);

function claimOf(left: Expression, negated: boolean, token: IToken | undefined): Claim {
  const meaning = token ? (RELATIONS.get(token.tokenType) ?? token.payload) : 'equals';
  const denies = meaning === 'unknown' || meaning === 'lacks' || isOneOf(token, T.Outside);
  const comparison = meaning === 'unknown' ? 'known' : meaning === 'lacks' ? 'contains' : meaning;
  return { left, comparison, negated: negated !== denies };
}

/** The same condition, said of something else. */
function saidOf(condition: Condition, subject: Expression, other: Expression): Condition {
  const swapped = (node: Expression): Expression =>
    node === subject ? other : node.is === 'attribute' ? attribute(node.name, swapped(node.of)) : node;
  if (condition.is === 'test') return { ...condition, left: swapped(condition.left) };
  if (condition.is !== 'all' && condition.is !== 'any') return condition;
  return { is: condition.is, of: condition.of.map((one) => saidOf(one, subject, other)) };
}

export abstract class ConditionGrammar extends ExpressionGrammar {
  /** What the last test was about, for "is more than 3 and less than 5". */
  protected lastLeft?: Expression;

  /** Whether the clause that starts so far ahead says something, or is only a value. */
  private isClause(ahead: number): boolean {
    for (let [index, depth] = [ahead, 0]; ; index += 1) {
      if (
        this.sees(index, T.Is, T.Compares, T.ThereIs, T.Than, T.Not) ||
        (index === ahead && this.sees(index, T.Relation))
      )
        return true;
      depth += Number(this.sees(index, T.Open)) - Number(this.sees(index, T.Close));
      if (depth < 0 || this.sees(index, EOF, T.Then, T.End)) return false;
      // In "and the subject or the text contains", the clause goes on past the "or".
      const isChoice = this.sees(index, T.Or) && this.sees(ahead - 1, T.And) && this.sees(ahead, T.The);
      if (depth === 0 && !isChoice && this.sees(index, T.And, T.Or, T.Comma)) return false;
    }
  }

  /** A bracket holds a condition unless a comparison or a sum goes on after it. */
  private bracketsCondition(): boolean {
    let index = 1;
    for (let depth = 0; index === 1 || (depth > 0 && !this.sees(index, EOF)); index += 1)
      depth += Number(this.sees(index, T.Open)) - Number(this.sees(index, T.Close));
    return !this.sees(index, T.Is, T.Compares, T.Not, T.Plus, T.Minus, T.Product, T.Owns, T.At);
  }

  /** "A", "A or B", "A, B and C": the same test of each. */
  private alternatives = this.RULE('alternatives', (claim: Claim): Condition => {
    const values = [this.SUBRULE(this.expression)];
    let each = false;
    this.MANY({
      GATE: () => !this.isClause(2) && !this.sees(2, T.Verb, T.Whose, T.Never, EOF),
      DEF: () => {
        each = this.first(0, '“or”', [
          { ALT: () => this.CONSUME(T.Or) && false },
          { ALT: () => this.CONSUME(T.Comma) && false },
          { ALT: () => this.CONSUME(T.And) && true },
        ]);
        values.push(this.SUBRULE2(this.expression));
      },
    });
    return this.ACTION(() => {
      const isSet = claim.comparison === 'in' && values.length > 1;
      const tests = (isSet ? [{ is: 'list', items: values } as Expression] : values).map(
        (right): Test => ({ is: 'test', ...claim, right }),
      );
      return joined(each || claim.negated ? 'all' : 'any', tests);
    });
  });

  private claim = this.RULE(
    'claim',
    (subject: Expression): Claim =>
      this.first(0, 'a comparison', [
        {
          GATE: () => this.reads(2, 'due'),
          ALT: () => {
            const negated = this.CONSUME2(T.Is).payload === 'is not';
            this.CONSUME(T.Word);
            const left = attribute('due date', subject);
            const isSpan = this.ACTION(() => this.sees(1, T.In) && this.sees(3, T.Unit));
            const isBound = this.OPTION4({
              GATE: () => this.sees(1, T.By) || this.sees(2, T.Than),
              DEF: () =>
                this.first(
                  3,
                  '“by”',
                  [T.By, T.In].map((type) => ({ ALT: () => this.CONSUME(type) })),
                ),
            });
            const relation = this.OPTION5(() => this.CONSUME3(T.Relation));
            if (isSpan || (isBound && !relation)) return { left, comparison: isSpan ? 'within' : 'at most', negated };
            return claimOf(left, negated, relation);
          },
        },
        {
          ALT: () => {
            const negated = this.CONSUME(T.Is).payload === 'is not';
            const role = this.OPTION(() =>
              this.first(1, '“from”', [
                { ALT: () => this.CONSUME(T.From) && 'sender' },
                { ALT: () => this.CONSUME(T.To) && 'recipients' },
              ]),
            );
            const relation = this.OPTION2(() => this.CONSUME(T.Relation));
            return claimOf(role ? attribute(role, subject) : subject, negated, relation);
          },
        },
        {
          ALT: () => {
            const negated = this.OPTION3(() => this.CONSUME(T.Not)) !== undefined;
            const token = this.first(2, 'a comparison', [
              { ALT: () => this.CONSUME(T.Compares) },
              { ALT: () => this.CONSUME2(T.Relation) },
            ]);
            return claimOf(subject, negated, token);
          },
        },
      ]),
  );

  private predicate = this.RULE('predicate', (subject: Expression): Condition => {
    this.lastLeft = subject;
    const claim = this.SUBRULE(this.claim, { ARGS: [subject] });
    const isBare = (): boolean =>
      isOneOf(this.LA(0), T.Outside) && this.sees(1, T.Then, T.And, T.Or, T.Comma, T.Close, T.End);
    const range = this.OPTION({
      GATE: () => claim.comparison === 'between',
      DEF: (): Expression => {
        const from = this.SUBRULE(this.expression);
        this.CONSUME(T.And);
        return { is: 'list', items: [from, this.SUBRULE2(this.expression)] };
      },
    });
    const isWhole = (): boolean =>
      range !== undefined || claim.comparison === 'known' || claim.comparison === 'empty' || isBare();
    return this.first<Condition>(0, 'a value', [
      { GATE: () => !isWhole(), ALT: () => this.SUBRULE(this.alternatives, { ARGS: [claim] }) },
      {
        GATE: isWhole,
        ALT: () => {
          const right = range ?? (claim.comparison === 'in' ? word('my organisation') : undefined);
          return { is: 'test', ...claim, ...(right && { right }) };
        },
      },
    ]);
  });

  /** "has more than 3 attendees". */
  private count = this.RULE('count', (owner: Expression): Condition => {
    this.CONSUME(T.Compares);
    const comparison = this.OPTION(() => this.CONSUME(T.Than).payload) ?? 'equals';
    const right: Expression = { is: 'number', value: this.CONSUME(T.Number).payload };
    const name = this.SUBRULE(this.name);
    const left = attribute('number', this.placed(attribute(name.name, owner), name));
    return { is: 'test', left, comparison, negated: false, right };
  });

  /** A test of one value, or of either of several. */
  private assertion = this.RULE('assertion', (): Condition => {
    const subject = this.SUBRULE(this.expression);
    const others: Expression[] = [];
    this.MANY(() => this.CONSUME(T.Or) && others.push(this.SUBRULE2(this.expression)));
    const isCount = (): boolean =>
      this.LA(1).payload === 'contains' && (this.sees(2, T.Than) || (this.sees(2, T.Number) && this.sees(3, T.Word)));
    const test = this.first<Condition>(0, 'a comparison', [
      { GATE: isCount, ALT: () => this.SUBRULE(this.count, { ARGS: [subject] }) },
      { ALT: () => this.SUBRULE(this.predicate, { ARGS: [subject] }) },
    ]);
    return this.ACTION(() => joined('any', [test, ...others.map((other) => saidOf(test, subject, other))]));
  });

  /** One test after "whose". */
  private trait = this.RULE('trait', (owner: Expression): Condition => {
    const name = this.SUBRULE(this.name);
    let subject: Expression = this.placed(attribute(name.name, owner), name);
    this.MANY(() => {
      this.CONSUME(T.Owns);
      const inner = this.SUBRULE2(this.name);
      subject = this.placed(attribute(inner.name, subject), inner);
    });
    return this.SUBRULE(this.predicate, { ARGS: [subject] });
  });

  /** "whose A and whose B", "whose A and B", or "where" and one clause. */
  protected restriction: (type: string, label?: string) => Condition = this.RULE(
    'restriction',
    (type: string, label?: string): Condition => {
      const [outer, owner] = [this.subject, the(type, label)];
      this.subject = owner;
      const isBareTrait = (): boolean =>
        this.sees(2, T.Word) && (this.sees(3, T.Is, T.Compares) || (this.sees(3, T.Word) && this.sees(4, T.Is)));
      const condition = this.first<Condition>(0, '“whose”', [
        { ALT: () => this.CONSUME(T.Where) && this.SUBRULE(this.clause) },
        {
          ALT: () => {
            this.CONSUME(T.Whose);
            const choices = [[this.SUBRULE(this.trait, { ARGS: [owner] })]];
            this.MANY({
              GATE: () => this.sees(2, T.Whose) || isBareTrait(),
              DEF: () => {
                this.first<unknown>(1, '“and”', [
                  { ALT: () => this.CONSUME(T.And) },
                  { ALT: () => this.CONSUME(T.Or) && choices.push([]) },
                ]);
                this.OPTION(() => this.CONSUME2(T.Whose));
                choices.at(-1)?.push(this.SUBRULE2(this.trait, { ARGS: [owner] }));
              },
            });
            return this.ACTION(() =>
              joined(
                'any',
                choices.map((all) => joined('all', all)),
              ),
            );
          },
        },
      ]);
      this.subject = outer;
      return condition;
    },
  );

  private existence = this.RULE('existence', (): Condition => {
    const denied = this.CONSUME(T.ThereIs).payload === 'is not';
    const article = this.OPTION(() => this.CONSUME(T.A));
    const name = this.SUBRULE(this.name);
    const isOther = this.ACTION(() => name.name.startsWith('other '));
    const label = this.SUBRULE(this.label) ?? (isOther ? 'other' : article?.payload);
    const type = this.ACTION(() => (article ? name.name : singular(name.name)).replace(/^other /, ''));
    const where = this.OPTION2(() => this.SUBRULE(this.restriction, { ARGS: [type, label] }));
    const exists = this.placed<Condition>(
      { is: 'exists', type, ...(label && { label }), ...(where && { where }) },
      name,
    );
    const owner = this.OPTION3({ GATE: () => !where, DEF: () => this.CONSUME(T.Of) && this.SUBRULE(this.operand) });
    if (owner)
      return { is: 'test', left: this.placed(attribute(name.name, owner), name), comparison: 'known', negated: denied };
    return denied ? { is: 'not', of: exists } : exists;
  });

  private clause: () => Condition = this.RULE(
    'clause',
    (): Condition =>
      this.first<Condition>(0, 'a condition', [
        { ALT: () => this.SUBRULE(this.existence) },
        {
          GATE: () =>
            this.lastLeft !== undefined &&
            (!this.sees(1, T.Not) || this.sees(2, T.Compares, T.Relation)) &&
            this.sees(1, T.Is, T.Compares, T.Relation, T.Not),
          ALT: () => this.SUBRULE(this.predicate, { ARGS: [this.lastLeft ?? the('task')] }),
        },
        { ALT: () => this.CONSUME(T.Not) && { is: 'not', of: this.SUBRULE(this.clause) } },
        {
          GATE: () => this.bracketsCondition(),
          ALT: () => {
            this.CONSUME(T.Open);
            const inner = this.SUBRULE(this.condition);
            this.CONSUME(T.Close);
            return inner;
          },
        },
        { ALT: () => this.SUBRULE(this.assertion) },
      ]),
  );

  private conjunction = this.RULE('conjunction', (): Condition => {
    const clauses = [this.SUBRULE(this.clause)];
    this.MANY({
      GATE: () => this.sees(1, T.And) || (!this.sees(2, T.Verb) && this.isClause(2)),
      DEF: () => {
        this.first(0, '“and”', [{ ALT: () => this.CONSUME(T.And) }, { ALT: () => this.CONSUME(T.Comma) }]);
        clauses.push(this.SUBRULE2(this.clause));
      },
    });
    return this.ACTION(() => joined('all', clauses));
  });

  protected condition: () => Condition = this.RULE('condition', (): Condition => {
    const choices = [this.SUBRULE(this.conjunction)];
    this.MANY(() => this.CONSUME(T.Or) && choices.push(this.SUBRULE2(this.conjunction)));
    return this.ACTION(() => joined('any', choices));
  });
}
