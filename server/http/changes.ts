import type { Response } from 'express';
import type { Space } from '../space.ts';

/** A burst of commits, as in an import, is reported once. */
const GATHER = 100;
/** Finds commits by other processes, and keeps proxies from closing an idle stream. */
const POLL_EVERY = 2000;

/** Server-sent events: the number of the user's newest event, whenever it has changed. The page reconnects if it ends. */
export function streamChanges({ radar, read, userId }: Space, response: Response, finishing: AbortSignal): void {
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
  if (finishing.aborted) return void response.end();
  response.emit('stream');
  let reported: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  let gathering = false;

  const end = (): void => void response.end();
  const report = async (): Promise<void> => {
    gathering = false;
    lookIn(POLL_EVERY);
    const number = await read.events.lastNumber();
    if (response.writableEnded) return;
    response.write(number === reported ? ':\n\n' : `data: ${number}\n\n`);
    reported = number;
  };
  const lookIn = (delay: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => report().catch(end), delay);
  };
  const onCommit = (committer: string): void => {
    if (committer !== userId || gathering) return;
    gathering = true;
    lookIn(GATHER);
  };

  lookIn(0);
  radar.changes.on('commit', onCommit);
  finishing.addEventListener('abort', end);
  response.on('close', () => {
    finishing.removeEventListener('abort', end);
    clearTimeout(timer);
    radar.changes.off('commit', onCommit);
  });
}
