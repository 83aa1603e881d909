import { type BriefingRequest, briefingRequestSchema, type Commission, commissionSchema } from '../../core/briefing.ts';
import { Refusal } from '../../core/errors.ts';
import type { Effect, Specialist, SpecialistContext, Trigger } from '../../core/specialist.ts';
import { compose } from './compose.ts';
import { edited } from './edit.ts';
import { noteDelivery, send } from './letter.ts';
import { onTime, setTimer } from './schedule.ts';
import { learnFrom } from './taste/lessons.ts';

async function serve(request: BriefingRequest, context: SpecialistContext): Promise<Effect[]> {
  if (request.do === 'make') return [{ kind: 'brief', briefing: await compose(request.id, request.wish, context) }];
  const stored = await context.briefing(request.id);
  if (!stored) throw new Refusal('not-found', 'There is no such briefing.');
  if (request.do === 'send') return [send(stored, request.to, context), ...(await learnFrom(stored, context))];
  const briefing = edited(stored, request.edit);
  return [
    { kind: 'brief', briefing },
    // A mail that waits for approval still holds the old lines.
    { kind: 'withdraw', key: briefing.id },
    ...(await learnFrom(briefing, context)),
  ];
}

async function watch(trigger: Trigger, context: SpecialistContext): Promise<Effect[]> {
  if (trigger.kind === 'requested') return serve(briefingRequestSchema.parse(trigger.request), context);
  if (trigger.kind === 'acted') return noteDelivery(trigger.plan, context);
  return [...(trigger.kind === 'woken' ? await onTime(context) : []), setTimer(context)];
}

/** Sums up the user's work. Its only tasks are the reports that others commission. */
export const briefing: Specialist<Commission> = {
  name: 'briefing',
  title: 'Briefings',
  about: 'Prepares daily, meeting and status briefings.',
  taskTypes: ['briefing'],
  contents: commissionSchema,
  recipe: [
    { step: 'gather', gloss: 'Gather what is open and what has changed' },
    { step: 'arrange', gloss: 'Choose, order and group it as you would' },
    { step: 'send', gloss: 'Mail it, if you wish' },
  ],
  watch: { events: ['settings.changed', 'profile.changed'], run: watch },
  async run({ id, contents }, trigger, context) {
    if (trigger.kind !== 'started') return {};
    const made = await compose(id, { kind: 'status', days: 7 }, context, contents.report);
    return {
      effects: [
        { kind: 'brief', briefing: made },
        { kind: 'tell', text: `“${made.title}” is drafted, under Briefings.` },
        { kind: 'finish', state: 'COMPLETED', reason: 'Drafted' },
      ],
    };
  },
};
