import type { FactView, Subject } from '../../../core/api/knowledge.ts';
import { percent } from '../../../core/wording.ts';
import { listKnowledge } from '../../knowledge/listing.ts';
import { World } from '../../knowledge/world.ts';
import { print, show, warn } from '../output.ts';
import { type OwnerOptions, withOwnerOfData } from '../owner.ts';

function factInWords({ label, text, source, confidence, overruled, restsOn }: FactView): string {
  const notes = [
    restsOn.length > 0 ? `inferred: ${restsOn.join('; ')}` : source,
    confidence < 1 && `${percent(confidence)} sure`,
    overruled && 'overruled',
  ];
  return `  ${label.padEnd(16)}${text}  (${notes.filter(Boolean).join(', ')})`;
}

const heading = ({ kind, about, title }: Subject): string => `${kind}: ${title}${title === about ? '' : ` <${about}>`}`;

export const listFacts = (words: string[], options: OwnerOptions): Promise<void> =>
  withOwnerOfData(options, async (space) => {
    const subjects = listKnowledge(await World.of(space), words.join(' '));
    for (const subject of subjects) {
      const { kind, about, facts } = subject;
      if (!options.json) await print(heading(subject));
      for (const fact of facts) await show(options.json, { kind, about, ...fact }, factInWords);
    }
    if (subjects.length === 0) warn('No facts.');
  });
