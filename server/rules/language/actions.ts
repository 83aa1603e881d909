import { fromNow } from './expressions.ts';
import { SchedulingGrammar } from './scheduling.ts';
import { type Action, attribute, type Expression, the, word } from './syntax.ts';
import { T } from './tokens.ts';
import { ADJECTIVES } from './vocabulary.ts';

const TASK = the('task');
const MEETING = the('meeting');
const REPEATING = 'Expected one time. To be told again and again, start a rule with “Every day at 9:00”.';
const text = (words: string): Expression => ({ is: 'text', text: words });
const set = (name: string, of: Expression, value: Expression): Action => ({
  do: 'set',
  target: attribute(name, of),
  value,
});

/** "Make it urgent", "mark the task as done", "make the meeting 45 minutes". */
function marked(target: Expression, value: Expression): Action {
  const said = value.is === 'noun' ? value.name : value.is === 'text' ? value.text.toLowerCase() : '';
  if (value.is === 'duration') return set('length', MEETING, value);
  if (said === 'online') return set('online', MEETING, word('true'));
  if (['done', 'complete', 'completed'].includes(said)) return { do: 'decide', verdict: 'complete', target };
  return set(
    ADJECTIVES.type.includes(said) ? 'type' : 'priority',
    target,
    value.is === 'noun' ? text(said.replace(/ priority$/, '')) : value,
  );
}

export abstract class ActionGrammar extends SchedulingGrammar {
  private certainty = this.RULE('certainty', (): { certainty: number } | undefined =>
    this.OPTION({
      GATE: () => this.sees(1, T.Certainty) || this.sees(2, T.Certainty),
      DEF: () => {
        this.OPTION2(() => this.CONSUME(T.Open));
        this.CONSUME(T.Certainty);
        const sign = this.OPTION3(() => this.CONSUME(T.Minus)) ? -1 : 1;
        const token = this.CONSUME(T.Number);
        this.insist(() => token.payload <= 1, token, 'A certainty lies between -1 and 1.');
        this.OPTION4(() => this.CONSUME(T.Close));
        return { certainty: sign * token.payload || 0 };
      },
    }),
  );

  private assignment = this.RULE('assignment', (verb: 'set' | 'conclude'): Action => {
    const target = this.SUBRULE(this.operand);
    this.first(0, '“to”', [
      { ALT: () => this.CONSUME(T.To) },
      { GATE: () => this.LA(1).payload === 'is', ALT: () => this.CONSUME(T.Is) },
      { ALT: () => this.CONSUME(T.As) },
    ]);
    return this.first<Action>(1, 'a value', [
      { ALT: () => this.CONSUME(T.Not) && this.CONSUME(T.State) && { do: 'forget', target } },
      { GATE: () => this.LA(1).payload !== 'known', ALT: () => this.CONSUME2(T.State) && { do: 'forget', target } },
      { ALT: () => ({ do: verb, target, value: this.SUBRULE(this.expression), ...this.SUBRULE(this.certainty) }) },
    ]);
  });

  /** What follows "create", or a "there is" that stands alone. */
  protected creation = this.RULE('creation', (): Action => {
    this.CONSUME(T.A);
    const name = this.SUBRULE(this.name);
    const values: { name: string; value: Expression }[] = [];
    this.OPTION(() => {
      this.OPTION2(() => this.CONSUME(T.To));
      values.push({ name: 'description', value: text(this.CONSUME(T.Text).payload) });
    });
    this.MANY({
      GATE: () => this.sees(1, T.Whose) || this.sees(2, T.Whose),
      DEF: () => {
        this.OPTION3(() =>
          this.first(0, '“and”', [{ ALT: () => this.CONSUME(T.And) }, { ALT: () => this.CONSUME(T.Comma) }]),
        );
        this.CONSUME(T.Whose);
        const field = this.SUBRULE2(this.name);
        this.CONSUME(T.Is);
        values.push(this.placed({ name: field.name, value: this.SUBRULE(this.expression) }, field));
      },
    });
    return this.placed<Action>(
      { do: 'create', type: this.ACTION(() => name.name.replace(/^new | called$| named$/g, '')), values },
      name,
    );
  });

  /** The words after "tell me" or "reply". "About it" adds nothing, since a notice names its task. */
  private saying = this.RULE('saying', (): { text: Expression } | undefined => {
    this.OPTION(() =>
      this.first(
        0,
        '“that”',
        [T.As, T.To, T.About, T.Of].map((type) => ({ ALT: () => this.CONSUME(type) })),
      ),
    );
    this.OPTION2(() => this.CONSUME(T.It));
    return this.OPTION3({
      GATE: () => !this.sees(1, T.In, T.Number, T.Constant, T.Times) || this.LA(1).payload === 'now',
      DEF: () => ({ text: this.SUBRULE(this.expression) }),
    });
  });

  private reminder = this.RULE('reminder', (): Action => {
    this.CONSUME(T.Remind);
    const early = this.OPTION({
      GATE: () => this.sees(1, T.Text, T.As, T.To, T.About, T.Of),
      DEF: () => this.SUBRULE(this.saying),
    });
    this.OPTION2(() =>
      this.first(
        0,
        '“on”',
        [T.On, T.At, T.After].map((type) => ({ ALT: () => this.CONSUME(type) })),
      ),
    );
    this.insist(
      () => !this.sees(1, T.Every),
      this.ACTION(() => this.LA(1)),
      REPEATING,
    );
    const when = this.OPTION3(() => this.SUBRULE(this.expression));
    const late = this.OPTION4({
      GATE: () => this.sees(1, T.Text, T.As, T.To, T.About, T.Of),
      DEF: () => this.SUBRULE2(this.saying),
    });
    return {
      do: 'remind',
      at: when?.is === 'duration' ? fromNow(when) : (when ?? word('tomorrow')),
      ...early,
      ...late,
    };
  });

  private shift = this.RULE('shift', (): Action => {
    const operator = this.CONSUME(T.Shift).payload;
    const target = this.SUBRULE(this.operand);
    const right = this.OPTION(() => this.CONSUME(T.By) && this.SUBRULE(this.expression));
    return {
      do: 'set',
      target,
      value: right ? { is: 'operation', operator, left: target, right } : text(operator === '+' ? 'high' : 'low'),
    };
  });

  private mail = this.RULE(
    'mail',
    (): Action =>
      this.first<Action>(0, 'an action', [
        {
          ALT: () => {
            const verb = this.CONSUME(T.Reply).payload;
            this.OPTION(() => this.CONSUME(T.To) && this.SUBRULE(this.operand));
            this.OPTION2(() => this.CONSUME(T.As));
            return { do: verb, text: this.SUBRULE(this.expression) };
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.Send);
            const words = this.SUBRULE2(this.expression);
            this.CONSUME2(T.To);
            const to = this.SUBRULE3(this.expression);
            return to.is === 'word' && to.word === 'me' ? { do: 'tell', text: words } : { do: 'send', text: words, to };
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.Forward);
            this.SUBRULE(this.patient);
            this.CONSUME3(T.To);
            return { do: 'forward', to: this.SUBRULE4(this.expression) };
          },
        },
      ]),
  );

  /** Everyday verbs that stand for setting an attribute. */
  private shorthand = this.RULE(
    'shorthand',
    (): Action =>
      this.first<Action>(0, 'an action', [
        {
          ALT: () => {
            this.CONSUME(T.Mark);
            const target = this.SUBRULE(this.patient) ?? TASK;
            this.OPTION(() => this.CONSUME(T.As));
            const due = this.OPTION5({
              GATE: () => this.reads(1, 'due'),
              DEF: () => this.CONSUME2(T.Word),
            });
            this.OPTION6(() =>
              this.first(
                2,
                '“on”',
                [T.On, T.By].map((type) => ({ ALT: () => this.CONSUME(type) })),
              ),
            );
            const value = this.SUBRULE(this.expression);
            this.OPTION2({ GATE: () => this.reads(1, 'long'), DEF: () => this.CONSUME(T.Word) });
            return this.ACTION(() => (due ? set('due date', target, value) : marked(target, value)));
          },
        },
        {
          ALT: () => {
            const name = this.CONSUME(T.Preset).payload;
            const target = this.SUBRULE2(this.patient) ?? TASK;
            return set(name, name === 'room' ? MEETING : target, word('true'));
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.Snooze);
            const target = this.SUBRULE3(this.patient) ?? TASK;
            const until = this.first<Expression>(1, '“until” or “for”', [
              { ALT: () => this.CONSUME(T.Until) && this.SUBRULE2(this.expression) },
              { ALT: () => this.CONSUME(T.For) && fromNow(this.SUBRULE3(this.expression)) },
            ]);
            return set('snooze', target, until);
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.Block);
            const length = this.SUBRULE4(this.expression);
            return set(
              'blocked time',
              this.OPTION3(() => this.CONSUME2(T.For) && this.SUBRULE4(this.patient)) ?? TASK,
              length,
            );
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.Invite);
            const value = this.SUBRULE5(this.expression);
            this.OPTION4(() => this.CONSUME(T.To) && this.SUBRULE5(this.patient));
            return { do: 'add', target: attribute('attendees', MEETING), value };
          },
        },
      ]),
  );

  private action = this.RULE(
    'action',
    (): Action =>
      this.first<Action>(0, 'an action', [
        { ALT: () => this.CONSUME(T.Set) && this.SUBRULE(this.assignment, { ARGS: ['set'] }) },
        { ALT: () => this.CONSUME(T.Conclude) && this.SUBRULE2(this.assignment, { ARGS: ['conclude'] }) },
        { GATE: () => this.sees(1, T.The, T.My), ALT: () => this.SUBRULE3(this.assignment, { ARGS: ['conclude'] }) },
        {
          ALT: () => ({
            do: 'decide',
            verdict: this.CONSUME(T.Decide).payload,
            target: this.SUBRULE(this.patient) ?? TASK,
          }),
        },
        { ALT: () => this.CONSUME(T.Tell) && { do: 'tell', ...this.SUBRULE(this.saying) } },
        { ALT: () => this.CONSUME(T.Create) && this.SUBRULE(this.creation) },
        { ALT: () => this.CONSUME(T.Forget) && { do: 'forget', target: this.SUBRULE(this.operand) } },
        { ALT: () => this.CONSUME(T.Deduce) && { do: 'deduce', target: this.SUBRULE2(this.operand) } },
        { ALT: () => this.CONSUME(T.Stop) && { do: 'stop' } },
        {
          ALT: () => {
            this.CONSUME(T.Add);
            const value = this.SUBRULE(this.expression);
            this.first(
              1,
              '“to”',
              [T.To, T.In, T.On].map((type) => ({ ALT: () => this.CONSUME(type) })),
            );
            const target = this.SUBRULE3(this.operand);
            const isMeeting = target.is === 'noun' && target.name === 'meeting';
            return { do: 'add', target: isMeeting ? attribute('attendees', MEETING) : target, value };
          },
        },
        {
          ALT: () => {
            this.CONSUME(T.Remove);
            const value = this.SUBRULE2(this.expression);
            const target = this.OPTION(() => this.CONSUME(T.From) && this.SUBRULE4(this.operand));
            return target ? { do: 'remove', target, value } : { do: 'delete', target: value };
          },
        },
        { GATE: () => this.isLasting(), ALT: () => this.SUBRULE(this.lasting) },
        ...[this.scheduling, this.reminder, this.shift, this.mail, this.shorthand].map((rule) => ({
          ALT: () => this.SUBRULE(rule),
        })),
      ]),
  );

  protected actions = this.RULE('actions', (): Action[] => {
    const actions = [this.SUBRULE(this.action)];
    this.MANY(() => {
      this.first(0, '“and”', [{ ALT: () => this.CONSUME(T.And) }, { ALT: () => this.CONSUME(T.Comma) }]);
      actions.push(this.SUBRULE2(this.action));
    });
    return actions;
  });
}
