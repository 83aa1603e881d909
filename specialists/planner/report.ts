import { isRetimed, isSession, tallyOf } from '../../core/board.ts';
import type { Commission } from '../../core/briefing.ts';
import { bareSubject } from '../../core/message.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import type { Board, BoardItem } from '../../core/replan.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import { spokenTime } from '../../core/time/local-time.ts';
import { changeInWords } from './actions.ts';
import { digestOf, listedInShort, type Turn } from './item.ts';

async function committee({ knowledge, me }: SpecialistContext): Promise<string[]> {
  const unknown = (error: unknown): never[] | Promise<never> =>
    error instanceof PortFailure ? [] : Promise.reject(error);
  const [group] = await knowledge.find('committee').catch(unknown);
  const { manager } = await knowledge.person(me.email);
  return group?.map(({ email }) => email) ?? (manager ? [manager] : []);
}

/** Has a briefing drafted on what has been done to a programme, and another whenever that changes. */
export async function commissionReport(board: Board, { task, replan, context, effects }: Turn): Promise<void> {
  const moved = Object.values(replan.moved).filter(isSession);
  const digest = digestOf(moved.map(({ id, to }) => [id, to]));
  if (replan.programmes.length === 0 || moved.length === 0 || replan.briefed === digest) return;
  replan.briefed = digest;

  const zone = context.me.timeZone;
  const source = { kind: 'task', id: task.id } as const;
  const lineOf = (item: BoardItem) => ({
    id: `${task.id} ${item.id}`,
    text: `“${item.title}” ${changeInWords(item, board, zone)}`,
    note: item.problem
      ? `${item.problem.reason} ${item.problem.help}`
      : listedInShort(item.people.map((key) => board.people[key] ?? key)),
    source,
  });
  const told = Object.keys(replan.told).length;
  const summary = {
    id: task.id,
    text: `Of ${board.items.filter(isSession).length} sessions, ${tallyOf(moved)}`,
    note: `The programme is updated, and ${told} ${told === 1 ? 'speaker has' : 'speakers have'} been written to`,
    source,
  };
  const heard = [];
  const counted = replan.heard.filter(({ id, kind }) => kind !== 'unclear' && !replan.ignored.includes(id));
  for (const mailId of new Set(counted.flatMap((remark) => remark.mailId ?? []))) {
    const remarks = counted.filter((remark) => remark.mailId === mailId);
    const mail = await context.mail(mailId);
    const cited = { kind: 'mail', id: mailId, label: mail && bareSubject(mail.subject) } as const;
    heard.push({
      id: mailId,
      text: remarks.map(({ words }) => words).join('; '),
      note: '',
      source: cited,
      person: mail?.from.email,
    });
  }
  const report: Commission['report'] = {
    title: 'Changes to the programme',
    about: `Without ${listedInShort(replan.closures.map(({ label }) => label))}, as of ${spokenTime(context.now, zone)}`,
    readers: await committee(context),
    sections: [
      { id: 'plan', title: 'Where it stands', essential: true, lines: [summary] },
      {
        id: 'unplaced',
        title: 'Still without a room',
        essential: true,
        lines: moved.filter(({ to }) => !to).map(lineOf),
      },
      { id: 'retimed', title: 'New times', essential: true, lines: moved.filter(isRetimed).map(lineOf) },
      { id: 'heard', title: 'What speakers have told us', lines: heard },
    ],
  };
  effects.push({ kind: 'start', task: { type: 'briefing', description: 'Brief the committee', contents: { report } } });
}
