import { type Briefing, type Edit, shownIn } from '../core/briefing.ts';
import type { Relation } from '../core/knowledge.ts';
import { arrange } from '../specialists/briefing/arrange.ts';
import type { DraftLine } from '../specialists/briefing/draft.ts';
import { edited } from '../specialists/briefing/edit.ts';
import { STATUS_ROOM } from '../specialists/briefing/kinds/status.ts';
import { type Evidence, evidenceIn, tasteFrom } from '../specialists/briefing/taste/model.ts';
import { traitsOf } from '../specialists/briefing/taste/traits.ts';
import type { Benchmark } from './benchmark.ts';
import { Random } from './random.ts';
import { percent, quantile, sum } from './statistics.ts';
import { BriefingEditor, type CandidateLine, SECTIONS } from './users/briefing-editor.ts';

const WEEKS = 5;
const RESAMPLES = 1000;
const SOME_TIME = '2027-03-05T17:00:00.000Z';
const HEADING = { kind: 'status', at: SOME_TIME, asOf: SOME_TIME, title: 'Status', about: '' } as const;

/** The learner gets what a task would show it, and not the editor's list of topic words. */
function lineOf({ id, section, type, counterpart, text, hadDeadline, ageDays }: CandidateLine): DraftLine {
  const relation: Relation = counterpart.relation === 'peer' ? 'teammate' : counterpart.relation;
  const task = { type, description: text, due: hadDeadline ? SOME_TIME : null };
  const traits = traitsOf(section, { task, people: [counterpart.address], relation, ageDays });
  return { id, text, note: '', source: { kind: 'task', id }, traits };
}

/** How many edits each week's briefing needs. */
function editsByWeek(seed: number, learning: boolean): number[] {
  const editor = new BriefingEditor(seed);
  const evidence: Evidence[] = [];
  return Array.from({ length: WEEKS }, (_, week) => {
    const candidates = editor.candidates(week);
    const drafted = SECTIONS.map((id) => ({
      id,
      title: id,
      lines: candidates.filter(({ section }) => section === id).map(lineOf),
    }));
    const sections = arrange({ sections: drafted, room: STATUS_ROOM }, tasteFrom(evidence), []);
    const briefing: Briefing = { ...HEADING, id: `week-${week}`, remarks: [], readers: [], sections };
    const shown = sections.flatMap(shownIn).map(({ id }) => id);
    const { cut, restored, final, edits } = editor.edit(week, shown);
    const changes: Edit[] = [
      ...cut.map(({ id }) => ({ line: id, keep: false })),
      ...restored.map(({ id }) => ({ line: id, keep: true })),
      ...final.map(({ id }) => ({ line: id, before: null })),
    ];
    if (learning) evidence.push(evidenceIn(changes.reduce(edited, briefing)));
    return edits;
  });
}

const inWeek = (users: number[][], week: number): number => sum(users.map((edits) => edits[week] ?? 0)) / users.length;
const lastToFirst = (users: number[][]): number => inWeek(users, WEEKS - 1) / inWeek(users, 0);
const weekByWeek = (users: number[][]): string =>
  Array.from({ length: WEEKS }, (_, week) => inWeek(users, week).toFixed(1)).join(', ');

export const benchmark: Benchmark = {
  about: `a simulation of made-up users, each editing ${WEEKS} weekly status briefings`,
  async *run({ firstSeed, seeds }) {
    const play = (learning: boolean): number[][] =>
      Array.from({ length: seeds }, (_, index) => editsByWeek(firstSeed + index, learning));
    const users = play(true);
    yield { name: `edits per user, seeds ${firstSeed} to ${firstSeed + seeds - 1}`, value: 'week by week' };
    yield { name: 'without learning', value: weekByWeek(play(false)) };
    yield { name: 'with it', value: weekByWeek(users) };
    const halved = users.filter((edits) => lastToFirst([edits]) <= 0.5);
    yield { name: 'users whose own edits were halved', value: `${halved.length} of ${seeds}` };
    const random = new Random('bootstrap');
    const resampled = Array.from({ length: RESAMPLES }, () => lastToFirst(users.map(() => random.pick(users))));
    const interval = `${percent(quantile(resampled, 0.025))} to ${percent(quantile(resampled, 0.975))}`;
    yield {
      name: "the fifth's edits, as a share of the first's",
      value: `${percent(lastToFirst(users))} (95% interval: ${interval})`,
      target: { text: 'at most half', met: lastToFirst(users) <= 0.5 },
    };
  },
};
