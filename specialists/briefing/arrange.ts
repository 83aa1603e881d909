import { type Briefing, type Line, type Section, shownIn } from '../../core/briefing.ts';
import type { Draft, DraftLine, DraftSection } from './draft.ts';
import { grouped } from './groups.ts';
import { isUnwanted, rankOf, type Taste } from './taste/model.ts';

type Earlier = Map<string, { line: Line; section: string }>;

/** What the user did to this very line before: their wording stays, and so does their choice while it keeps its section. */
function asBefore(line: DraftLine, section: string, earlier: Earlier): DraftLine {
  const before = earlier.get(line.id);
  if (!before) return line;
  const { text, original, leftOut, restored } = before.line;
  const worded = original === line.text ? { ...line, text, original } : line;
  if (before.section !== section || line.private) return worded;
  if (leftOut === 'cut') return { ...worded, leftOut };
  return restored ? { ...worded, restored, leftOut: undefined } : worded;
}

function arrangeSection({ id, title, lines, essential }: DraftSection, taste: Taste, earlier: Earlier): Section {
  const judged = lines
    .map((line) => asBefore(line, id, earlier))
    .map((line): DraftLine => {
      const isSettled = essential || line.leftOut || line.restored;
      return !isSettled && isUnwanted(line.traits ?? [], taste) ? { ...line, leftOut: 'learned' } : line;
    })
    .sort((a, b) => rankOf(b.traits ?? [], taste) - rankOf(a.traits ?? [], taste));
  const ordered = [...grouped(judged.filter(({ leftOut }) => !leftOut)), ...judged.filter(({ leftOut }) => leftOut)];
  return { id, title, lines: ordered.map(({ thread, traits = [], ...line }, place) => ({ ...line, traits, place })) };
}

/** The most lines that each section may show if all are to fit, so that the longest give way first. */
function fairShare(lengths: number[], room: number): number {
  let share = Math.min(room, Math.max(0, ...lengths));
  while (share > 1 && lengths.reduce((total, length) => total + Math.min(length, share), 0) > room) share -= 1;
  return share;
}

/** Chooses, orders and groups a draft's lines. None is dropped: one that is left out says why, and can be put back. */
export function arrange(draft: Pick<Draft, 'sections' | 'room'>, taste: Taste, briefings: Briefing[]): Section[] {
  const earlier: Earlier = new Map(
    briefings
      .toReversed()
      .flatMap(({ sections }) => sections)
      .flatMap(({ id, lines }) => lines.map((line) => [line.id, { line, section: id }] as const)),
  );
  const arranged = draft.sections
    .filter(({ lines }) => lines.length > 0)
    .map((drafted) => {
      const section = arrangeSection(drafted, taste, earlier);
      return { section, length: Math.min(shownIn(section).length, drafted.most ?? draft.room) };
    });
  const share = fairShare(
    arranged.map(({ length }) => length),
    draft.room,
  );
  return arranged.map(({ section, length }) => ({
    ...section,
    lines: section.lines.map((line) =>
      line.leftOut || line.place < Math.min(length, share) ? line : { ...line, leftOut: 'room' },
    ),
  }));
}
