import type { z } from 'zod';
import type { Standing } from '../../core/api/plug-ins.ts';
import { beyond, type Capability } from '../../core/capabilities.ts';
import type { FoundTask, MailToRead } from '../../core/plug-in.ts';
import { allowsSpecialist, type UserPolicy } from '../../core/policy.ts';
import type { Settings } from '../../core/settings.ts';
import type { Specialist, SpecialistContext, Trigger } from '../../core/specialist.ts';
import type { Contents, Task } from '../../core/task.ts';
import { type Occasion, runReplay, runTurn, type TurnResult } from '../../core/turn.ts';

/** A specialist as the server sees it, whether it runs here or in a plug-in's process. */
export interface Registered extends Omit<Specialist, 'upgrades' | 'replay' | 'run'> {
  title: string;
  contentsVersion: number;
  turn(task: Task, trigger: Trigger, context: SpecialistContext): Promise<TurnResult>;
  replay(task: Task, occasion: Occasion): Promise<Contents>;
  plugIn?: {
    capabilities: Capability[];
    settings: z.ZodType<Contents>;
    isDown(): boolean;
    extract?(read: MailToRead): Promise<FoundTask[]>;
  };
}

const builtIn = (specialist: Specialist): Registered => ({
  ...specialist,
  title: specialist.title ?? specialist.name,
  contentsVersion: specialist.upgrades?.length ?? 0,
  turn: (task, trigger, context) => runTurn(specialist, task, trigger, context),
  replay: async (task, occasion) => runReplay(specialist, task, occasion),
});

/** Every specialist on this server. Plug-ins come and go while it runs. */
export class Registry {
  readonly builtIn: readonly Registered[];
  plugIns: readonly Registered[] = [];

  constructor(specialists: readonly Specialist[]) {
    this.builtIn = specialists.map(builtIn);
  }

  get all(): Registered[] {
    return [...this.builtIn, ...this.plugIns];
  }

  for(settings: Settings, policy: UserPolicy): Roster {
    return new Roster(this.all, settings, policy);
  }
}

/** The specialists as they stand for one user. Policy, the user's switches and liveness all meet in `standing`. */
export class Roster {
  constructor(
    readonly installed: readonly Registered[],
    private readonly settings: Settings,
    private readonly policy: UserPolicy,
  ) {}

  standing(name: string): Standing {
    const specialist = this.installed.find((one) => one.name === name);
    if (!specialist) return 'removed';
    if (!allowsSpecialist(this.policy, name)) return 'not-allowed';
    const { plugIn } = specialist;
    const own = this.switchOf(name);
    if (!(own?.on ?? !plugIn)) return 'off';
    if (!plugIn) return 'on';
    const wantsMore = beyond(plugIn.capabilities, own?.agreed ?? plugIn.capabilities).length > 0;
    if (wantsMore || !plugIn.settings.safeParse(own?.settings).success) return 'needs-setup';
    return plugIn.isDown() ? 'away' : 'on';
  }

  switchOf(name: string): Settings['specialists'][string] | undefined {
    return Object.hasOwn(this.settings.specialists, name) ? this.settings.specialists[name] : undefined;
  }

  /** Those that work for this user, if only once they are back. */
  get all(): Registered[] {
    return this.installed.filter(({ name }) => ['on', 'away'].includes(this.standing(name)));
  }

  named(name: string): Registered | undefined {
    return this.all.find((specialist) => specialist.name === name);
  }

  /** The one whom the user has chosen for a type. */
  pickFor(type: string): Registered | undefined {
    return this.all.find(({ name, taskTypes }) => name === this.settings.picks[type] && taskTypes.includes(type));
  }

  /** Who gets new tasks of a type. Until the user picks, it is Radar's own, or the one that was installed first. */
  forType(type: string): Registered | undefined {
    return this.pickFor(type) ?? this.all.find(({ taskTypes }) => taskTypes.includes(type));
  }

  /** Who has a task once it starts afresh. */
  heirTo(task: Pick<Task, 'type' | 'specialist'>): Registered | undefined {
    return this.forTask(task) ?? this.forType(task.type);
  }

  /** A task stays with the specialist that started it. */
  forTask({ type, specialist }: Pick<Task, 'type' | 'specialist'>): Registered | undefined {
    if (specialist === null) return this.forType(type);
    return this.all.find(({ name, taskTypes }) => name === specialist && taskTypes.includes(type));
  }
}
