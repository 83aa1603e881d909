import { Random } from '../random.ts';

export const SECTIONS = ['done', 'slipped', 'blocked', 'next'] as const;
export type Section = (typeof SECTIONS)[number];
const RELATIONS = ['manager', 'report', 'peer', 'outsider'] as const;
export type Relation = (typeof RELATIONS)[number];
const TYPES = ['request', 'meeting', 'commitment', 'waiting', 'record-update'] as const;

/** A task that could stand in a status briefing. */
export interface CandidateLine {
  id: string;
  section: Section;
  type: (typeof TYPES)[number];
  counterpart: { name: string; address: string; relation: Relation };
  /** As a task's description: "Review the audit figures". */
  text: string;
  /** The words of `text` that name its topic. */
  topicWords: string[];
  hadDeadline: boolean;
  /** How many days the task has been, or was, open. */
  ageDays: number;
}

export interface Edited {
  /** The lines as they send them, by section and in their order. */
  final: CandidateLine[];
  cut: CandidateLine[];
  /** Lines that the briefing had left out and that they put back. */
  restored: CandidateLine[];
  /** Lines that they moved to the top of their section. */
  movedUp: CandidateLine[];
  /** Cuts, restorations and moves, one each. */
  edits: number;
}

/** A topic goes by several words, and a line uses one of them. */
const TOPICS = [
  ['budget', 'forecast'],
  ['audit', 'compliance'],
  ['hiring', 'interview'],
  ['migration', 'database'],
  ['launch', 'release'],
  ['vendor', 'contract'],
  ['expenses', 'travel'],
  ['training', 'workshop'],
  ['office', 'parking'],
  ['pricing', 'discount'],
];
const VERBS = ['Review', 'Send', 'Update', 'Check', 'Prepare', 'Discuss', 'Confirm', 'Finish'];
const THINGS = ['figures', 'notes', 'plan', 'slides', 'summary', 'list', 'draft', 'schedule'];
const NAMES = ['Ada', 'Bruno', 'Chen', 'Dara', 'Emil', 'Farah', 'Gus', 'Hana', 'Ivo', 'Jun'];
const RELATION_BY_PLACE: Relation[] = ['manager', 'report', 'report', 'report', 'peer', 'peer', 'peer', 'peer'];
const PEOPLE = NAMES.map((name, place) => {
  const relation = RELATION_BY_PLACE[place] ?? 'outsider';
  return { name, relation, address: `${name.toLowerCase()}@${relation === 'outsider' ? 'partner' : 'firm'}.example` };
});

/** How much their view of a line wavers, beside tastes that are worth up to 2 each. */
const NOISE = 0.35;
/** How much more a line must matter than the first of its section before they trouble to move it. */
const WORTH_MOVING = 1;

type Taste = (line: CandidateLine) => number;

function tastes(random: Random): Taste[] {
  const table = (keys: readonly string[], reach: number): Map<string, number> =>
    new Map(keys.map((key) => [key, random.between(-reach, reach)]));
  const [bySection, byType, byRelation] = [table(SECTIONS, 0.5), table(TYPES, 1), table(RELATIONS, 0.7)];
  const byPerson = table(NAMES, 0.3);
  const byWord = new Map(
    TOPICS.flatMap((words) => {
      const worth = random.pick([-2, -1.5, 0, 0, 0, 1, 2]);
      return words.map((word) => [word, worth] as const);
    }),
  );
  const [readiness, deadline] = [random.between(0, 0.8), random.between(0, 0.8)];
  const occasional: Taste[] = [
    ({ section, type }) => (section === 'done' && type === 'meeting' ? -1.5 : 0),
    ({ section, counterpart }) => (section === 'slipped' && counterpart.relation === 'report' ? -1.5 : 0),
    ({ section, counterpart }) => (section === 'blocked' && counterpart.relation === 'outsider' ? 1.5 : 0),
    ({ ageDays }) => (ageDays <= 1 ? -1 : 0),
  ];
  return [
    ({ section, type, hadDeadline }) =>
      readiness + (bySection.get(section) ?? 0) + (byType.get(type) ?? 0) + (hadDeadline ? deadline : 0),
    ({ counterpart }) => (byRelation.get(counterpart.relation) ?? 0) + (byPerson.get(counterpart.name) ?? 0),
    ({ topicWords }) => byWord.get(topicWords[0] ?? '') ?? 0,
    ...occasional.filter(() => random.chance(0.35)),
  ];
}

/**
 * A made-up person who edits a weekly status briefing. Take `candidates(week)`, let Radar choose and order them, pass
 * the lines that it shows to `edit(week, ids)`, and teach Radar the result. Leaving out a wanted line costs an edit too.
 */
export class BriefingEditor {
  private readonly tastes: Taste[];
  private readonly topics: string[][];

  constructor(private readonly seed: number) {
    const random = new Random(`editor/${seed}`);
    this.tastes = tastes(random);
    this.topics = random.shuffled(TOPICS);
  }

  /** Weeks count from 0. Six topics are alive at a time, and every third week one gives way to a new one. */
  candidates(week: number): CandidateLine[] {
    const random = new Random(`editor/${this.seed}/week/${week}`);
    const first = Math.floor(week / 3) % this.topics.length;
    const alive = [...this.topics, ...this.topics].slice(first, first + 6);
    return Array.from({ length: random.integer(18, 28) }, (_, index) => {
      const word = random.pick(random.pick(alive));
      return {
        id: `${week}-${index}`,
        section: random.pick(SECTIONS, (_section, place) => [4, 1, 1, 3][place] ?? 0),
        type: random.pick(TYPES, (_type, place) => [4, 2, 2, 2, 1][place] ?? 0),
        counterpart: random.pick(PEOPLE),
        text: `${random.pick(VERBS)} the ${word} ${random.pick(THINGS)}`,
        topicWords: [word],
        hadDeadline: random.chance(0.45),
        ageDays: random.pick([0, 1, 2, 3, 5, 8, 13, 21]),
      };
    });
  }

  /** `shownIds` are the lines in the briefing, in its order. */
  edit(week: number, shownIds: readonly string[]): Edited {
    const lines = this.candidates(week);
    const wanted = (line: CandidateLine): boolean => this.worth(line) > 0;
    const shown = shownIds.flatMap((id) => lines.filter((line) => line.id === id));
    const cut = shown.filter((line) => !wanted(line));
    const restored = lines.filter((line) => wanted(line) && !shown.includes(line));
    const kept = [...shown.filter(wanted), ...restored];
    const movedUp: CandidateLine[] = [];
    const final = SECTIONS.flatMap((section) => {
      const own = kept.filter((line) => line.section === section);
      const [first] = own;
      const [best] = own.toSorted((a, b) => this.worth(b) - this.worth(a));
      if (!first || !best || this.worth(best) - this.worth(first) < WORTH_MOVING) return own;
      movedUp.push(best);
      return [best, ...own.filter((line) => line !== best)];
    });
    return { final, cut, restored, movedUp, edits: cut.length + restored.length + movedUp.length };
  }

  private worth(line: CandidateLine): number {
    const random = new Random(`editor/${this.seed}/line/${line.id}`);
    const whim = NOISE * (random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1));
    return this.tastes.reduce((total, taste) => total + taste(line), whim);
  }
}
