import type { Trigger } from '../../core/specialist.ts';
import { elapsed, type Instant, MINUTE } from '../../core/time/instant.ts';
import { PlugInFault } from './fault.ts';

/** The turns that a plug-in can bring about by itself. */
const SELF_MADE: Trigger['kind'][] = ['woken', 'acted', 'overdue', 'subtask-ended'];
const MOST_A_MINUTE = 100;

/** A task or a watch that keeps setting itself off would starve its user's other work. Past the limit, its turns fail. */
export function paceKeeper(): (caller: string, trigger: Trigger, now: Instant) => void {
  const counts = new Map<string, number>();
  let since: Instant | undefined;
  return (caller, { kind }, now) => {
    if (!SELF_MADE.includes(kind)) return;
    if (!since || elapsed(since, now) >= MINUTE) {
      counts.clear();
      since = now;
    }
    const count = (counts.get(caller) ?? 0) + 1;
    counts.set(caller, count);
    if (count > MOST_A_MINUTE) throw new PlugInFault(`It set itself off more than ${MOST_A_MINUTE} times in a minute.`);
  };
}
