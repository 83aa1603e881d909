import type { Specialist } from '../../core/specialist.ts';
import { wholeDay } from '../../core/time/patterns.ts';
import { intersect, type Span, spanSchema, subtract } from '../../core/time/spans.ts';
import { userParty } from './gather.ts';
import { hoursOf } from './search/slots.ts';

/** The type of task that one Radar gives another, to learn when its user can meet. */
export const FREE_TIMES = 'free-times';

/** Answers a colleague's Radar under this user's own meeting hours and buffers, with times and never subjects. */
export const freeTimes: Specialist<Span> = {
  name: 'free-times',
  title: 'Free times',
  about: 'Tells a colleague’s Radar when you can meet.',
  taskTypes: [FREE_TIMES],
  contents: spanSchema,
  recipe: [{ step: 'answer', gloss: "Tell a colleague's Radar when you can meet" }],

  async run({ contents: range }, _, context) {
    const user = await userParty(await context.calendar(range), range, context);
    const taken = [...user.busy, ...user.holidays.map((date) => wholeDay(date, user.zone))];
    const answer = user.visible ? { free: subtract(intersect([range], hoursOf(user, range)), taken) } : {};
    const reason = user.visible ? 'Radar told them your free times, and no subjects' : 'Radar told them nothing';
    return {
      effects: [
        { kind: 'answer-peer', answer },
        { kind: 'finish', state: 'COMPLETED', reason },
      ],
    };
  },
};
