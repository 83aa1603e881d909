import type { Damaged } from '../../core/message.ts';
import type { Person } from '../../core/person.ts';
import { type ExportEntry, type Heading, isDamaged } from '../../core/ports/export.ts';
import type { KnownPerson } from '../../core/reading.ts';
import type { Instant } from '../../core/time/instant.ts';
import { loadExportFiles } from '../built-ins.ts';
import { mailIdOf } from './envelope.ts';
import { inOrder } from './in-order.ts';

export interface Correspondent extends KnownPerson {
  /** Messages that they wrote from a Sent folder, and that they got outside one. */
  sent: number;
  received: number;
}

/** What the headers of an export say, before any body is read. */
export interface Survey {
  items: { entry: ExportEntry; id: string; sentAt: Instant | null }[];
  damaged: Damaged[];
  people: Correspondent[];
}

export async function surveyExport(paths: readonly string[]): Promise<Survey> {
  const files = await loadExportFiles();
  const survey: Omit<Survey, 'people'> = { items: [], damaged: [] };
  const people = new Map<string, Correspondent>();
  const meet = ({ email, name }: Person): Correspondent => {
    const person = people.get(email) ?? { email, sent: 0, received: 0 };
    person.name ??= name;
    people.set(email, person);
    return person;
  };
  const peek = async (
    entry: ExportEntry | Damaged,
  ): Promise<Damaged | { entry: ExportEntry; heading: Heading } | null> => {
    if (isDamaged(entry)) return entry;
    if (entry.folder === 'unwanted') return null;
    const heading = await files.peek(entry);
    return isDamaged(heading) ? heading : { entry, heading };
  };

  for await (const found of inOrder(files.list(paths), peek)) {
    if (!found) continue;
    if (isDamaged(found)) {
      survey.damaged.push(found);
      continue;
    }
    const { entry, heading } = found;
    survey.items.push({ entry, id: mailIdOf(heading), sentAt: heading.sentAt });
    const isSent = entry.folder === 'sent';
    meet(heading.from).sent += Number(isSent);
    for (const person of [...heading.to, ...heading.cc]) meet(person).received += Number(!isSent);
  }
  people.delete('');
  return { ...survey, people: [...people.values()] };
}

/** The likely owners of the mailbox, best first. `sure` says that the first is far ahead of the rest. */
export function guessOwner({ people }: Survey): { candidates: Correspondent[]; sure: boolean } {
  const score = (person?: Correspondent): number => (person ? 3 * person.sent + person.received : 0);
  const candidates = people
    .filter(score)
    .sort((a, b) => score(b) - score(a))
    .slice(0, 5);
  return { candidates, sure: score(candidates[0]) > 1.5 * score(candidates[1]) };
}
