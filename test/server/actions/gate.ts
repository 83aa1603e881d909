import { z } from 'zod';
import { LocalOrganisation } from '../../../connectors/local/index.ts';
import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { ME, openRadar, proposal, START } from '../harness.ts';

export const BO = 'bo@corp.example';
export const SLOT = { start: later(START, 5 * DAY), end: later(START, 5 * DAY + HOUR) };
export const EVENT = { ...SLOT, subject: 'Review', zone: ME.timeZone, attendees: [BO] };
export const book = { do: 'book', event: EVENT };
export const send = (mail = {}) => ({
  do: 'send',
  mail: { to: [BO], cc: [], subject: 'Hello', text: 'Please come.', ...mail },
});

/** Asks for the actions in its task's contents, and notes how the plan ended. */
export const doer = {
  name: 'doer',
  taskTypes: ['request'],
  contents: z.looseObject({}),
  recipe: [],
  async run({ contents, sourceId }, trigger) {
    if (trigger.kind === 'acted') return { progress: trigger.plan.state };
    const actions = contents.actions.map((action) =>
      action.mail ? { ...action, mail: { ...action.mail, inReplyTo: sourceId } } : action,
    );
    return { effects: trigger.kind === 'started' ? [{ kind: 'act', key: 'main', actions }] : [] };
  },
};

export async function gate({ autonomy = {}, adapt = (connector) => connector, ...options } = {}) {
  const world = new LocalOrganisation(
    { domains: ['corp.example'], people: [ME, { email: BO }], rooms: [] },
    () => h.space.now,
  );
  const connect = () => adapt(world.connectorFor(ME.email));
  const h = await openRadar({ specialists: [doer], connect, grace: 0, settings: { autonomy }, ...options });
  return {
    h,
    world,
    want: (actions, mail) => h.receive({ proposals: [proposal({ contents: { actions } })], ...mail }),
    plan: async () => (await h.read.plans.unfinished())[0],
    ending: async () => (await h.task()).progress,
    events: () => world.state.events.map(({ subject, status }) => `${subject} ${status}`),
    mail: () => world.state.written.map(({ mail, sent }) => `${sent ? 'sent' : 'draft'}: ${mail.text}`),
  };
}
