import type { Action } from '../../core/action.ts';
import { kindOf } from '../../core/autonomy.ts';
import { type Capability, capabilitySchema } from '../../core/capabilities.ts';
import type { FoundTask, MailToRead } from '../../core/plug-in.ts';
import type { Effect, SpecialistContext } from '../../core/specialist.ts';
import { type Contents, contentsSchema } from '../../core/task.ts';
import type { Installed } from '../store/plug-ins.ts';
import type { Registered } from '../tasks/registry.ts';
import { PlugInFault } from './fault.ts';
import { checked, checkedTurn, effectsSchema, foundSchema } from './outputs.ts';
import { paceKeeper } from './pace.ts';
import { answererFor, factsOf, identityOf, need } from './queries.ts';
import { schemaFrom } from './schemas.ts';
import type { Supervisor } from './supervisor.ts';

/** The other effects touch only the plug-in's own task and memory. Each action needs the capability of its kind. */
const NEEDS: Partial<Record<Effect['kind'], Capability>> = {
  absorb: 'thread',
  learn: 'learn',
  start: 'start-tasks',
  brief: 'brief',
  'ask-peer': 'peers',
  'answer-peer': 'peers',
};

async function checkAction(action: Action, declared: Capability[], context: SpecialistContext): Promise<void> {
  const capability = capabilitySchema.safeParse(kindOf(action)).data;
  if (!capability) throw new PlugInFault(`It tried the action "${action.do}", which plug-ins do not have.`);
  need(declared, capability);
  if (action.do !== 'discard' && action.do !== 'release') return;
  // The gate never asks before these two, because they only clear away Radar's own things.
  const ref = action.do === 'discard' ? action.draftId : action.entryId;
  if (!(await context.plans()).some(({ steps }) => steps.some((step) => step.ref === ref)))
    throw new PlugInFault(`It tried to ${action.do} something that its task did not make.`);
}

async function permitted(
  effect: Effect,
  { manifest, description }: Installed,
  context: SpecialistContext,
): Promise<Effect> {
  const { name, capabilities } = manifest;
  need(capabilities, NEEDS[effect.kind] ?? null);
  if (effect.kind === 'absorb' && !(await context.thread()).some(({ id }) => id === effect.mailId))
    throw new PlugInFault('It tried to absorb a task of another conversation.');
  if (effect.kind === 'ask-peer' && !description.taskTypes.includes(effect.task.type))
    throw new PlugInFault('It tried to give a colleague a task of a type that it does not serve.');
  if (effect.kind === 'brief')
    return { ...effect, briefing: { ...effect.briefing, id: `${name}.${effect.briefing.id}` } };
  if (effect.kind !== 'act') return effect;
  for (const action of effect.actions) await checkAction(action, capabilities, context);
  return { ...effect, once: effect.once && `plug-in:${name}:${effect.once}` };
}

/** A plug-in, as a specialist like any other. All that it hands back is checked here. */
export function remoteSpecialist(
  installed: Installed,
  supervisor: Supervisor,
  builtIn: readonly Registered[],
): Registered {
  const { name, title, about, capabilities } = installed.manifest;
  const { watches, extracts, settings, ...description } = installed.description;
  const contents = schemaFrom(description.contents);
  const checkPace = paceKeeper();

  /** Radar's own pages and specialists read the contents of Radar's own types. */
  function checkFit({ type, contents = {} }: { type: string; contents?: Contents }): void {
    const own = builtIn.find(({ taskTypes }) => taskTypes.includes(type));
    if (own) checked(own.contents, contents, 'contents');
  }

  function allPermitted(effects: Effect[], context: SpecialistContext): Promise<Effect[]> {
    for (const effect of effects) if ('task' in effect) checkFit(effect.task);
    return Promise.all(effects.map((effect) => permitted(effect, installed, context)));
  }

  const turn: Registered['turn'] = (task, trigger, context) =>
    supervisor.call(
      'turn',
      { task, trigger, facts: factsOf(context) },
      async (value) => {
        checkPace(task.id, trigger, context.now);
        const result = checkedTurn(value);
        if ('unusable' in result) return result;
        const { outcome } = result;
        const type = outcome.type ?? task.type;
        if (description.taskTypes.includes(type)) checked(contents, outcome.contents, 'contents');
        else need(capabilities, 'start-tasks');
        checkFit({ type, contents: outcome.contents });
        return { outcome: { ...outcome, effects: await allPermitted(outcome.effects ?? [], context) } };
      },
      answererFor(context, capabilities),
    );

  const watch: NonNullable<Registered['watch']>['run'] = (trigger, context) =>
    supervisor.call(
      'watch',
      { trigger, facts: factsOf(context) },
      (value) => {
        checkPace(context.me.email, trigger, context.now);
        return allPermitted(checked(effectsSchema, value, 'effects'), context);
      },
      answererFor(context, capabilities),
    );

  const extract = (read: MailToRead): Promise<FoundTask[]> =>
    supervisor.call('extract', { read: { ...read, me: identityOf(read.me) } }, (value) => {
      const found = checked(foundSchema, value, 'tasks');
      found.forEach(checkFit);
      return found;
    });

  return {
    ...description,
    ...{ name, title, about, contents, turn },
    replay: (task, occasion) =>
      supervisor.call('replay', { task, occasion }, (value) => checked(contentsSchema, value, 'contents')),
    watch: watches && { events: watches, run: watch },
    plugIn: {
      capabilities,
      settings: schemaFrom(settings),
      isDown: () => supervisor.health.state === 'down',
      extract: extracts ? extract : undefined,
    },
  };
}
