import { ConditionGrammar } from './conditions.ts';
import { type Action, attribute, type Expression, type TimesPart, the } from './syntax.ts';
import { T } from './tokens.ts';
import { canonicalType } from './vocabulary.ts';

/** The grammar of "schedule the meeting only …". */
export abstract class SchedulingGrammar extends ConditionGrammar {
  /** The "it" or "the task" after a verb, which may be left out. */
  protected patient = this.RULE('patient', (): Expression | undefined =>
    this.OPTION({
      GATE: () =>
        this.sees(1, T.It) ||
        canonicalType(
          this.LA(this.sees(1, T.Word) ? 1 : 2)
            .image.toLowerCase()
            .replace(/s$/, ''),
        ) !== undefined,
      DEF: () =>
        this.first<Expression>(0, '“the task”', [
          { ALT: () => this.CONSUME(T.It) && the('task') },
          {
            ALT: () => {
              this.OPTION2(() =>
                this.first(1, '“the”', [{ ALT: () => this.CONSUME(T.The) }, { ALT: () => this.CONSUME(T.A) }]),
              );
              this.CONSUME(T.Word);
              return the('task', this.SUBRULE(this.label));
            },
          },
        ]),
    }),
  );

  /** A bare "2" is 14:00, as no one means the night. */
  private hour = this.RULE('hour', (): number =>
    this.first(0, 'a time such as 13:00', [
      { ALT: () => this.SUBRULE(this.clock) },
      {
        ALT: () => {
          const token = this.CONSUME(T.Number);
          this.insist(
            () => Number.isInteger(token.payload) && token.payload <= 24,
            token,
            `“${token.image}” is not a time of day.`,
          );
          return 60 * (token.payload < 7 ? token.payload + 12 : token.payload);
        },
      },
    ]),
  );

  private timesPart = this.RULE(
    'timesPart',
    (): Omit<TimesPart, 'or'> =>
      this.first<Omit<TimesPart, 'or'>>(0, 'days or hours, such as “between 13:00 and 16:00”', [
        {
          ALT: () => {
            this.OPTION(() =>
              this.first(
                1,
                '“on”',
                [T.In, T.On, T.At, T.For, T.Within].map((type) => ({ ALT: () => this.CONSUME(type) })),
              ),
            );
            return { word: this.CONSUME(T.Times).payload };
          },
        },
        { ALT: () => this.CONSUME(T.Before) && { until: this.SUBRULE(this.hour) } },
        { ALT: () => this.CONSUME(T.After) && { from: this.SUBRULE2(this.hour) } },
        {
          ALT: () => {
            const isUntil = ['less', 'at most'].includes(this.CONSUME(T.Than).payload);
            return { [isUntil ? 'until' : 'from']: this.SUBRULE5(this.hour) };
          },
        },
        {
          ALT: () => {
            const start = this.ACTION(() => this.LA(1));
            this.OPTION2(() =>
              this.first(
                2,
                '“between”',
                [T.Between, T.From].map((type) => ({ ALT: () => this.CONSUME(type) })),
              ),
            );
            const from = this.SUBRULE3(this.hour);
            this.first(
              3,
              '“and”',
              [T.And, T.To, T.Until, T.Minus].map((type) => ({ ALT: () => this.CONSUME(type) })),
            );
            const until = this.SUBRULE4(this.hour);
            this.insist(() => from < until, start, 'The first time must come before the second.');
            return { from, until };
          },
        },
      ]),
  );

  /** "Schedule the meeting for 45 minutes". */
  protected lasting = this.RULE('lasting', (): Action => {
    this.CONSUME(T.Schedule);
    this.SUBRULE(this.patient);
    this.CONSUME(T.For);
    return { do: 'set', target: attribute('length', the('meeting')), value: this.SUBRULE(this.expression) };
  });

  protected isLasting(): boolean {
    const index = this.sees(2, T.It, T.Word) ? 3 : 4;
    return this.sees(index, T.For) && this.sees(index + 2, T.Unit);
  }

  protected scheduling = this.RULE('scheduling', (): Action => {
    const denies = (): boolean =>
      this.first(0, '“only”', [
        { ALT: () => this.CONSUME(T.Only) && false },
        { ALT: () => this.CONSUME(T.Never) && true },
        { ALT: () => this.CONSUME(T.Not) && true },
      ]);
    const before = this.OPTION(denies);
    const avoids = this.CONSUME(T.Schedule).payload === 'never';
    this.SUBRULE(this.patient);
    const after = this.OPTION2(() =>
      this.first(1, '“only”', [
        { ALT: () => this.CONSUME2(T.Only) && false },
        { ALT: () => this.CONSUME2(T.Never) && true },
        { ALT: () => this.CONSUME2(T.Not) && true },
      ]),
    );
    const times = [{ or: false, ...this.SUBRULE(this.timesPart) }];
    this.MANY({
      GATE: () =>
        !this.sees(1, T.And, T.Comma, T.Only) ||
        (!this.sees(1, T.Only) && this.sees(this.sees(2, T.Only) ? 3 : 2, T.Times, T.Relation, T.From)),
      DEF: () => {
        const joiner = this.OPTION3(() =>
          this.first(
            2,
            '“or”',
            [T.Or, T.And, T.Comma].map((type) => ({ ALT: () => this.CONSUME(type) })),
          ),
        );
        this.OPTION5({ GATE: () => joiner !== undefined, DEF: () => this.CONSUME4(T.Only) });
        times.push({ or: joiner?.tokenType === T.Or, ...this.SUBRULE2(this.timesPart) });
      },
    });
    this.OPTION4(() => this.CONSUME3(T.Only));
    return { do: 'schedule', never: Boolean(avoids || before || after), times };
  });
}
