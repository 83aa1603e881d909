import type { Response } from 'express';
import type { Space } from '../space.ts';

/** A burst of commits, as in an import, is reported once. */
const GATHER = 100;
/** Finds commits by other processes, and keeps proxies from closing an idle stream. */
const POLL_EVERY = 2000;

/** Server-sent events: the number of the user's newest event, whenever it has changed. */
export function streamChanges({ radar, read, userId }: Space, response: Response): void {
  // The caller may have left while their token was checked, and then no 'close' would come to end the polling.
  if (response.closed) return;
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
  let reported: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  let gathering = false;

  const report = async (): Promise<void> => {
    gathering = false;
    lookIn(POLL_EVERY);
    const number = await read.events.lastNumber();
    response.write(number === reported ? ':\n\n' : `data: ${number}\n\n`);
    reported = number;
  };
  const lookIn = (delay: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => report().catch(() => response.end()), delay);
  };
  const onCommit = (committer: string): void => {
    if (committer !== userId || gathering) return;
    gathering = true;
    lookIn(GATHER);
  };

  lookIn(0);
  radar.changes.on('commit', onCommit);
  response.on('close', () => {
    clearTimeout(timer);
    radar.changes.off('commit', onCommit);
  });
}
