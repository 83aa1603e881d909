import { createContext, Script } from 'node:vm';
import { Unreadable } from './limits.ts';

const LONGEST_SECONDS = 3;

const script = new Script('work()');
const context = createContext();

/**
 * Breaks off work that holds the thread too long. Anyone can send an invitation, and a line of iCalendar can keep
 * ical.js counting for years, in more ways than could be listed.
 */
export function inGoodTime<Result>(work: () => Result): Result {
  try {
    return script.runInContext(Object.assign(context, { work }), { timeout: LONGEST_SECONDS * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Unreadable(`It takes more than ${LONGEST_SECONDS} seconds to work out`);
  } finally {
    context.work = undefined;
  }
}
