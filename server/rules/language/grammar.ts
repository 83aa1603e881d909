import type { IToken } from 'chevrotain';
import { ActionGrammar } from './actions.ts';
import { isOneOf } from './lexer.ts';
import { attribute, type Condition, joined, type Rule, type Trigger, the } from './syntax.ts';
import { T } from './tokens.ts';

const START_OF_DAY = 9 * 60;
const DAYS_OF_UNIT: Record<string, string[]> = { day: [], 'working day': ['weekday'], week: ['Monday'] };
const PARTS_OF_DAY: Record<string, number> = { morning: START_OF_DAY, afternoon: 13 * 60, evening: 17 * 60 };

class RuleGrammar extends ActionGrammar {
  constructor() {
    super();
    this.performSelfAnalysis();
  }

  private timeOfDay = this.RULE('timeOfDay', (): number | undefined =>
    this.OPTION(() => {
      this.OPTION2(() => this.CONSUME(T.At));
      return this.SUBRULE(this.clock);
    }),
  );

  /** "every Monday and Thursday at 8:30", "every 2 hours", "on 2027-03-17 at 3am". */
  private timing = this.RULE('timing', (): Trigger => {
    const early = this.SUBRULE(this.timeOfDay);
    const start = this.first(0, '“every” or “on”', [
      { ALT: () => this.CONSUME(T.Every) },
      { ALT: () => this.CONSUME(T.On) },
    ]);
    const trigger = this.first<Trigger>(1, 'a day, a date or a length of time', [
      { ALT: () => ({ on: 'date', date: this.SUBRULE(this.date), at: START_OF_DAY }) },
      {
        ALT: () => {
          const amount = this.OPTION(() => this.CONSUME(T.Number).payload);
          const unit = this.CONSUME(T.Unit).payload;
          const days = amount === undefined ? DAYS_OF_UNIT[unit] : undefined;
          const isSound = (): boolean =>
            amount === undefined || (Number.isInteger(amount) && amount >= 1 && amount <= 1000);
          this.insist(isSound, start, 'Give a whole number from 1 to 1000 after “every”.');
          return days ? { on: 'days', days, at: START_OF_DAY } : { on: 'interval', amount: amount ?? 1, unit };
        },
      },
      {
        ALT: () => {
          const words: string[] = [this.CONSUME(T.Times).payload];
          this.MANY({
            GATE: () => this.sees(1, T.Times) || this.sees(2, T.Times),
            DEF: () => {
              this.OPTION2(() =>
                this.first(
                  2,
                  '“and”',
                  [T.And, T.Comma].map((type) => ({ ALT: () => this.CONSUME(type) })),
                ),
              );
              words.push(this.CONSUME2(T.Times).payload);
            },
          });
          const at = words.map((one) => PARTS_OF_DAY[one]).find(Boolean) ?? START_OF_DAY;
          return { on: 'days', days: words.filter((one) => !PARTS_OF_DAY[one]), at };
        },
      },
    ]);
    const at = this.OPTION3({ GATE: () => 'at' in trigger, DEF: () => this.SUBRULE2(this.timeOfDay) }) ?? early;
    return at === undefined || !('at' in trigger) ? trigger : { ...trigger, at };
  });

  private premise = this.RULE('premise', (): Condition => {
    const parts: Condition[] = [];
    this.AT_LEAST_ONE(() => {
      const isDenied = this.CONSUME(T.If).payload === 'unless';
      const condition = this.SUBRULE(this.condition);
      parts.push(isDenied ? { is: 'not', of: condition } : condition);
    });
    return this.ACTION(() => joined('all', parts));
  });

  private opening = this.RULE('opening', (): Pick<Rule, 'trigger' | 'condition'> => {
    const trigger = this.first<Trigger>(0, '“when”', [
      { ALT: () => ({ on: this.CONSUME(T.Event).payload }) },
      { GATE: () => this.sees(1, T.Every, T.On, T.At, T.Clock), ALT: () => this.SUBRULE(this.timing) },
    ]);
    const parts: Condition[] = [];
    this.OPTION(() => {
      this.CONSUME(T.From);
      const left = attribute('sender', the('message'));
      parts.push({ is: 'test', left, comparison: 'equals', negated: false, right: this.SUBRULE(this.operand) });
    });
    this.OPTION2(() =>
      parts.push(
        this.first(1, '“if”', [
          { ALT: () => this.SUBRULE(this.premise) },
          { ALT: () => this.CONSUME(T.And) && this.SUBRULE(this.condition) },
          {
            ALT: () =>
              this.SUBRULE(this.restriction, { ARGS: [['arrives', 'sent'].includes(trigger.on) ? 'message' : 'task'] }),
          },
        ]),
      ),
    );
    return this.ACTION(() => ({ trigger, ...(parts.length > 0 && { condition: joined('all', parts) }) }));
  });

  private consequence = this.RULE('consequence', (): Pick<Rule, 'actions' | 'otherwise'> => {
    this.first<unknown>(0, '“then”', [
      { ALT: () => this.CONSUME(T.Then) },
      { ALT: () => this.CONSUME(T.Comma) },
      { GATE: () => this.sees(1, T.Verb), ALT: () => undefined },
    ]);
    const actions = this.SUBRULE(this.actions);
    const otherwise = this.OPTION(() => this.CONSUME(T.Otherwise) && this.SUBRULE2(this.actions));
    return { actions, ...(otherwise && { otherwise }) };
  });

  private statement = this.RULE('statement', (): Rule => {
    const name = this.OPTION(() => this.CONSUME(T.Header).payload);
    const body = this.first<Omit<Rule, 'name'>>(0, '“If”, “When” or “Every”', [
      { ALT: () => ({ condition: this.SUBRULE(this.premise), ...this.SUBRULE(this.consequence) }) },
      { ALT: () => ({ ...this.SUBRULE(this.opening), ...this.SUBRULE2(this.consequence) }) },
      { ALT: () => this.CONSUME(T.ThereIs) && { trigger: { on: 'start' }, actions: [this.SUBRULE(this.creation)] } },
      {
        GATE: () => this.sees(1, T.Verb, T.Never, T.Not, T.Only),
        ALT: () => {
          const actions = this.SUBRULE(this.actions);
          const rest = this.OPTION2(() =>
            this.first<Partial<Rule>>(1, '“if”', [
              { ALT: () => ({ condition: this.SUBRULE2(this.premise) }) },
              { ALT: () => this.SUBRULE2(this.opening) },
            ]),
          );
          return { ...rest, actions };
        },
      },
    ]);
    return { ...(name && { name }), ...body };
  });

  /** The rule, or what was expected and the token that stood there. */
  parse(tokens: IToken[]): { rule: Rule } | { expected: string; found?: IToken } {
    this.input = isOneOf(tokens.at(-1), T.End) ? tokens.slice(0, -1) : tokens;
    [this.subject, this.lastLeft] = [undefined, undefined];
    const rule = this.statement();
    const [error] = this.errors;
    return error
      ? { expected: error.message, found: Number.isNaN(error.token.startOffset) ? undefined : error.token }
      : { rule };
  }
}

let grammar: RuleGrammar | undefined;

/** Built at first use, so that a user without rules never pays for it. */
export function parseStatement(tokens: IToken[]): ReturnType<RuleGrammar['parse']> {
  grammar ??= new RuleGrammar();
  return grammar.parse(tokens);
}
