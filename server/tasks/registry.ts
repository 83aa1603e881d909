import type { Specialist } from '../../core/specialist.ts';

/** Which specialist serves which type of task. */
export class Registry {
  constructor(readonly all: readonly Specialist[]) {}

  named(name: string): Specialist | undefined {
    return this.all.find((specialist) => specialist.name === name);
  }

  forType(type: string): Specialist | undefined {
    return this.all.find(({ taskTypes }) => taskTypes.includes(type));
  }
}
