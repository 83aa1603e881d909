import type { ActionKind } from '../../core/autonomy.ts';
import { PortFailure } from '../../core/ports/failure.ts';

/** Makes calls fail on purpose. After `error` nothing has happened; after `timeout` it has, and the answer was lost. */
export class Faults {
  private readonly planned = new Map<ActionKind, { how: 'error' | 'timeout'; times: number }>();

  plan(kind: ActionKind, how: 'error' | 'timeout', times: number): void {
    this.planned.set(kind, { how, times });
  }

  async around<Result>(kind: ActionKind, call: () => Result): Promise<Result> {
    const fault = this.planned.get(kind);
    if (!fault || fault.times === 0) return call();
    fault.times -= 1;
    if (fault.how === 'error') throw new PortFailure('unavailable', 'The server answered with an error.');
    call();
    throw new PortFailure('unknown', 'The server did not answer in time.');
  }
}
