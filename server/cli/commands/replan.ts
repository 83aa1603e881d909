import type { Solution, SolverProgress, Timetable } from '../../../core/ports/solver.ts';
import { solveInWorker } from '../../solver/in-worker.ts';
import { plural, show } from '../output.ts';
import { type ProgrammeFiles, timetableOf } from '../programme-files.ts';

const local = (instant: string): string => instant.slice(0, 16);

const tallyInWords = ({ unplaced, retimed, changed }: SolverProgress): string =>
  `${unplaced} unplaced, ${plural(retimed, 'changed time')}, ${plural(changed, 'changed session')}`;

function inWords({ sessions }: Timetable, { placed, unplaced, optimal }: Solution): string {
  const before = new Map(sessions.map((session) => [session.id, session]));
  const moves = placed.flatMap(({ id, room, start }) => {
    const was = before.get(id);
    const isRetimed = was?.start !== start;
    if (!was || (!isRetimed && was.room === room)) return [];
    return {
      isRetimed,
      line: `${id}: ${was.room ?? 'no room'} ${local(was.start)} → ${room}${isRetimed ? ` ${local(start)}` : ''}`,
    };
  });
  const tally = {
    unplaced: unplaced.length,
    retimed: moves.filter(({ isRetimed }) => isRetimed).length,
    changed: moves.length,
  };
  return [
    ...moves.map(({ line }) => line),
    ...unplaced.map(({ id, reason, help }) => `${id} has no place. ${reason} ${help}`),
    `${tallyInWords(tally)}. ${optimal ? 'No plan is better.' : 'The time ran out, so a better plan may exist: try more --seconds.'}`,
  ].join('\n');
}

export async function replan(options: ProgrammeFiles & { seconds?: number; json?: boolean }): Promise<void> {
  const timetable = await timetableOf(options);
  const onProgress = (progress: SolverProgress): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\u001b[KBest so far: ${tallyInWords(progress)}`);
  };
  const solution = await solveInWorker(timetable, { seconds: options.seconds, onProgress });
  if (process.stderr.isTTY) process.stderr.write('\r\u001b[K');
  const { placed, unplaced, optimal } = solution;
  const sessions = placed.map(({ start, ...place }) => ({ ...place, start: local(start) }));
  await show(options.json, { sessions, unplaced, optimal }, () => inWords(timetable, solution));
}
