import { destination, type Logger, pino } from 'pino';

/** Writes to standard error, since standard output is for results. */
export const createLog = (level = process.env.RADAR_LOG || 'warn'): Logger =>
  pino({ level, base: undefined }, destination(2));

/** An error's kind and place. Its message is left out, because a library may quote mail or a token there. */
export function loggable(error: unknown): { error: string; code?: unknown; at?: string[] } {
  if (!(error instanceof Error)) return { error: typeof error };
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).match(/(?<=^ +at ).+/gm);
  return { error: error.constructor.name, code: 'code' in error ? error.code : undefined, at: frames?.slice(0, 6) };
}
