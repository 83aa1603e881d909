import { randomUUID } from 'node:crypto';
import { BRIEFER, type Briefing, type BriefingRequest, type Wish } from '../../core/briefing.ts';
import { Refusal } from '../../core/errors.ts';
import type { Effect } from '../../core/specialist.ts';
import type { Space } from '../space.ts';
import { contextFor } from '../tasks/context.ts';
import { applyEffects } from '../tasks/effects.ts';

async function consult(space: Space, request: BriefingRequest): Promise<Effect[]> {
  const watch = (await space.specialists()).named(BRIEFER)?.watch;
  if (!watch) throw new Refusal('unavailable', 'Briefings are switched off, in your settings or by your organisation.');
  return watch.run({ kind: 'requested', request }, await contextFor(space, BRIEFER));
}

/** Puts the user's request to the specialist, and does what it says. The user waits, so it skips the work list. */
export async function requestOfBriefer(space: Space, request: BriefingRequest): Promise<void> {
  const effects = await consult(space, request);
  const why = { actor: BRIEFER, cause: {} };
  await space.write((tx) => applyEffects(tx, { taskId: null, specialist: BRIEFER }, effects, why));
}

/** Gives the id of the stored briefing. */
export async function makeBriefing(space: Space, wish: Wish): Promise<string> {
  const id = randomUUID();
  await requestOfBriefer(space, { do: 'make', id, wish });
  return id;
}

/** The briefing as it would be now. Nothing is stored. */
export async function previewBriefing(space: Space, wish: Wish): Promise<Briefing> {
  const made = (await consult(space, { do: 'make', id: wish.kind, wish })).find((effect) => effect.kind === 'brief');
  if (!made) throw new Refusal('unavailable', 'The specialist made no briefing.');
  return made.briefing;
}
