import { capitalised } from '../../core/names.ts';
import type { DraftLine } from './draft.ts';
import { topicWords } from './topics.ts';

/** The ways in which a line can belong with others: its thread, or two topic words side by side. Each has a heading. */
function tiesOf({ thread, text, source }: DraftLine): [tie: string, heading: string][] {
  if (source.kind !== 'task') return [];
  const words = topicWords(text);
  const phrases = words
    .slice(1)
    .map((word, index) => `${words[index]} ${word}`)
    .filter((phrase) => text.toLowerCase().includes(phrase))
    .map((phrase): [string, string] => {
      const start = text.toLowerCase().indexOf(phrase);
      return [phrase, capitalised(text.slice(start, start + phrase.length))];
    });
  return thread && source.label ? [[thread, source.label], ...phrases] : phrases;
}

/** Brings related lines up to stand with the first of them. */
export function grouped(lines: DraftLine[]): DraftLine[] {
  const groups: { heading?: string; tie?: string; lines: DraftLine[] }[] = [];
  const byTie = new Map<string, (typeof groups)[number]>();
  for (const line of lines) {
    const ties = tiesOf(line);
    // A group has one tie, so that its heading is true of all its lines.
    const [tie = '', heading] = ties.find(([one]) => byTie.has(one) && (byTie.get(one)?.tie ?? one) === one) ?? [];
    const group = byTie.get(tie) ?? { lines: [] };
    if (group.lines.push(line) > 1) Object.assign(group, { tie, heading: group.heading ?? heading });
    else {
      groups.push(group);
      for (const [one] of ties) byTie.set(one, group);
    }
  }
  return groups.flatMap(({ heading, lines: members }) => members.map((line) => ({ ...line, group: heading })));
}
