import type { BriefingView, briefingRoutes } from '../../../core/api/briefings.ts';
import { BRIEFER, type BriefingRequest } from '../../../core/briefing.ts';
import { Refusal } from '../../../core/errors.ts';
import { makeBriefing, previewBriefing, requestOfBriefer } from '../../briefings/requests.ts';
import { currentBriefing } from '../../briefings/shelf.ts';
import type { Space } from '../../space.ts';
import type { Handlers } from '../handler.ts';

async function briefingView({ read }: Space, id: string): Promise<BriefingView> {
  const briefing = await currentBriefing(read, id);
  if (!briefing) throw new Refusal('not-found', 'There is no such briefing.');
  const plan = (await read.plans.unfinished(null)).find(({ specialist, key }) => specialist === BRIEFER && key === id);
  return { ...briefing, planId: plan?.id };
}

async function change(space: Space, request: BriefingRequest): Promise<BriefingView> {
  await requestOfBriefer(space, request);
  await space.radar.runner.catchUp(space.userId);
  return briefingView(space, request.id);
}

export const briefingHandlers: Handlers<typeof briefingRoutes> = {
  'GET /current-briefing': ({ query: { kind, entryId } }, space) =>
    previewBriefing(space, kind === 'meeting' ? { kind, entryId } : { kind }),
  'GET /messages/:id/catch-up': ({ id }, space) => previewBriefing(space, { kind: 'thread', mailId: id }),
  'GET /briefings': async (_, { read }) => ({ briefings: await read.briefings.list() }),
  'POST /briefings': async ({ body }, space) => briefingView(space, await makeBriefing(space, body)),
  'GET /briefings/:id': ({ id }, space) => briefingView(space, id),
  'PATCH /briefings/:id': ({ id, body }, space) => change(space, { do: 'edit', id, edit: body }),
  'POST /briefings/:id/send': ({ id, body }, space) => change(space, { do: 'send', id, to: body.to }),
};
