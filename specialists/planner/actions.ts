import type { Action, ActionOf } from '../../core/action.ts';
import { isMoved, roomName } from '../../core/board.ts';
import { nameWords } from '../../core/names.ts';
import { isMe } from '../../core/person.ts';
import type { Board, BoardItem } from '../../core/replan.ts';
import { signed } from '../../core/signed.ts';
import { elapsed, later } from '../../core/time/instant.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { overlaps } from '../../core/time/spans.ts';
import { type Item, listedInShort, type Turn } from './item.ts';
import { programmeActions } from './programme.ts';

type Move = ActionOf<'move'>;

/** Each room is vacated before it is asked for. Where meetings trade rooms, one lets go of its own first. */
export function inOrder(moves: Move[]): Move[] {
  const [ordered, left]: [Move[], Move[]] = [[], [...moves]];
  const holds = (other: Move, move: Move): boolean =>
    other !== move && other.entry.room === move.to.room && overlaps(other.entry, move.to);
  while (left.length > 0) {
    const clear = left.findIndex((move) => !left.some((other) => holds(other, move)));
    if (clear >= 0) {
      ordered.push(...left.splice(clear, 1));
      continue;
    }
    const blocker = left.find((other) => left.some((move) => holds(other, move))) as Move;
    const { entry } = blocker;
    ordered.push({ do: 'move', entry, to: { start: entry.start, end: entry.end, room: null } });
    left[left.indexOf(blocker)] = { ...blocker, entry: { ...entry, room: null } };
  }
  return ordered;
}

function moveOf({ to, start, end }: BoardItem, { entry }: Item): Move[] {
  if (!entry || !to) return [];
  const { id, subject, organizer, attendees, room } = entry;
  const seen = { id, subject, organizer, attendees, room, start, end };
  return [{ do: 'move', entry: seen, to: { ...to, end: later(to.start, elapsed(start, end)) } }];
}

/** As in "now in N101, at the same time (Mon 14 Jun, 09:00)". */
export function changeInWords({ to, start }: BoardItem, board: Board, zone: string): string {
  if (!to) return `was to be on ${spokenTime(start, zone)}, and has no room yet`;
  const room = roomName(board, to.room);
  return to.start === start
    ? `is now in ${room}, at the same time (${spokenTime(start, zone)})`
    : `is now on ${spokenTime(to.start, zone)} in ${room}, and no longer on ${spokenTime(start, zone)}`;
}

const versionOf = ({ id, to }: BoardItem): string => `${id} ${to?.room} ${to?.start}`;

/** One mail to each speaker, with all that is new to them. Attendees of a meeting hear from the calendar. */
function letters(items: Item[], changes: BoardItem[], board: Board, { replan, context }: Turn): Action[] {
  const speakers = new Map(
    items.flatMap(({ row, participants }) => (row ? participants : [])).map((one) => [one.key, one]),
  );
  const sessions = changes.filter((change) => items.some(({ id, row }) => row && id === change.id));
  replan.telling = {};
  return [...speakers.values()].flatMap(({ key, name, email }): Action[] => {
    const news = sessions.filter((one) => one.people.includes(key) && !replan.told[key]?.includes(versionOf(one)));
    if (!email || isMe(context.me, email) || news.length === 0) return [];
    replan.telling[email] = sessions.filter(({ people }) => people.includes(key)).map(versionOf);
    const paragraphs = [
      `We have had to change the programme, because we cannot use ${listedInShort(replan.closures.map(({ label }) => label))}.`,
      ...news.map((one) => `“${one.title}” ${changeInWords(one, board, context.me.timeZone)}.`),
      'I am sorry for the trouble. Please let me know if this does not work for you.',
    ];
    const subject = news.length === 1 ? 'A change to your session' : 'Changes to your sessions';
    const text = signed(nameWords({ name, email }).slice(0, 1), paragraphs, context);
    return [{ do: 'send', mail: { to: [email], cc: [], subject, text } }];
  });
}

/** A session that has no place is taken out of its room in the programme. A meeting is left as it is. */
export const changesOn = (board: Board, items: Item[]): BoardItem[] =>
  board.items.filter((one, index) => isMoved(one) || (!one.to && one.room !== null && items[index]?.row));

/** All that one approval covers: the programme first, then the meetings, and the mail that tells of them last. */
export async function actionsFor(board: Board, items: Item[], turn: Turn): Promise<Action[]> {
  const changes = changesOn(board, items);
  const paired = changes.flatMap((change) =>
    items.filter(({ id }) => id === change.id).map((item) => ({ change, item })),
  );
  const done = Object.values(turn.replan.moved).filter((one) => !changes.some(({ id }) => id === one.id));
  return [
    ...(await programmeActions(changes, board, turn)),
    ...inOrder(paired.flatMap(({ change, item }) => moveOf(change, item))),
    ...letters(items, [...done, ...changes], board, turn),
  ];
}
