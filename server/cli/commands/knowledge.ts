import type { FactView, Subject } from '../../../core/api/knowledge.ts';
import { listKnowledge } from '../../knowledge/listing.ts';
import { World } from '../../knowledge/world.ts';
import { hasData, openDataFolder, ownerOfData } from '../data-folder.ts';
import { print, show, warn } from '../output.ts';

function factInWords({ label, text, source, confidence, overruled, restsOn }: FactView): string {
  const notes = [
    restsOn.length > 0 ? `inferred: ${restsOn.join('; ')}` : source,
    confidence < 1 && `${Math.round(confidence * 100)}% sure`,
    overruled && 'overruled',
  ];
  return `  ${label.padEnd(16)}${text}  (${notes.filter(Boolean).join(', ')})`;
}

const heading = ({ kind, about, title }: Subject): string => `${kind}: ${title}${title === about ? '' : ` <${about}>`}`;

export async function listFacts(
  words: string[],
  options: { data: string; me?: string[]; json?: boolean },
): Promise<void> {
  if (!hasData(options.data))
    throw new Error(`There is no Radar data in ${options.data}. Read mail in with "radar import PATH".`);
  const radar = await openDataFolder(options.data);
  try {
    const { id } = await ownerOfData(radar, options.me);
    const subjects = listKnowledge(await World.of(radar.space(id)), words.join(' '));
    for (const subject of subjects) {
      const { kind, about, facts } = subject;
      if (!options.json) await print(heading(subject));
      for (const fact of facts) await show(options.json, { kind, about, ...fact }, factInWords);
    }
    if (subjects.length === 0) warn('No facts.');
  } finally {
    await radar.close();
  }
}
