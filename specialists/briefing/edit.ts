import type { Briefing, Edit, Line } from '../../core/briefing.ts';
import { Refusal } from '../../core/errors.ts';

function changed(line: Line, { keep, text = line.text }: Edit): Line {
  const original = line.original ?? line.text;
  const worded = { ...line, text, original: text === original ? undefined : original };
  if (keep === false) return { ...worded, leftOut: 'cut', restored: undefined };
  if (!keep || !line.leftOut) return worded;
  return {
    ...worded,
    leftOut: undefined,
    // Taking back one's own cut is no choice for the line.
    restored: line.leftOut !== 'cut',
    // Only someone who was told that it looks private can be said to have released it.
    private: line.private && line.leftOut !== 'private',
  };
}

export function edited(briefing: Briefing, edit: Edit): Briefing {
  const section = briefing.sections.find(({ lines }) => lines.some(({ id }) => id === edit.line));
  const line = section?.lines.find(({ id }) => id === edit.line);
  if (!section || !line) throw new Refusal('not-found', 'The briefing has no such line.');
  const others = section.lines.filter((other) => other !== line);
  const place = (): number => {
    if (edit.before === undefined) return section.lines.indexOf(line);
    return edit.before === null ? others.length : others.findIndex(({ id }) => id === edit.before);
  };
  if (place() < 0) throw new Refusal('invalid', 'A line can move only before another line of its section.');
  const lines = others.toSpliced(place(), 0, changed(line, edit));
  return { ...briefing, sections: briefing.sections.map((one) => (one === section ? { ...section, lines } : one)) };
}
