import type { Commission } from '../../../core/briefing.ts';
import { isPrivateMail } from '../../../core/delicate.ts';
import type { SpecialistContext } from '../../../core/specialist.ts';
import type { Draft, DraftLine } from '../draft.ts';
import { topicWords } from '../topics.ts';

type Report = NonNullable<Commission['report']>;

const ROOM = 80;
const MOST_WORDS = 5;

async function lineOf(
  { person, ...line }: Report['sections'][number]['lines'][number],
  section: string,
  context: SpecialistContext,
): Promise<DraftLine> {
  const mail = line.source.kind === 'mail' ? await context.mail(line.source.id) : undefined;
  const words = [...new Set(topicWords(line.source.label ?? line.text))].slice(0, MOST_WORDS);
  const traits = [
    `section:${section}`,
    ...(person ? [`person:${person}`] : []),
    ...words.map((word) => `word:${word}`),
  ];
  return { ...line, traits, ...(mail && isPrivateMail(mail) && { private: true, leftOut: 'private' }) };
}

/** Another specialist's report, made ready to be fitted to the user's taste. */
export async function draftReport({ sections, ...heading }: Report, context: SpecialistContext): Promise<Draft> {
  const drafted = sections.map(async ({ lines, ...section }) => ({
    ...section,
    lines: await Promise.all(lines.map((line) => lineOf(line, section.title, context))),
  }));
  return { ...heading, remarks: [], sections: await Promise.all(drafted), room: ROOM, ifEmpty: 'Nothing to report.' };
}
