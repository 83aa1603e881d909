import type { CategoryColor, Message, OutlookCategory } from '@microsoft/microsoft-graph-types';
import type { LabelsPort } from '../../core/ports/connector.ts';
import { type Graph, path } from './client.ts';
import { GraphFailure, orMissing } from './failures.ts';

const PREFIX = 'Radar: ';

const COLOURS = new Map<string, CategoryColor>([
  ['request', 'preset7'],
  ['meeting', 'preset8'],
  ['commitment', 'preset4'],
  ['waiting', 'preset1'],
]);
const OTHER_COLOUR = 'preset10';

/** Outlook parts categories by commas and semicolons, so a name can hold neither. */
const nameOf = (type: string): string => PREFIX + type.charAt(0).toUpperCase() + type.slice(1).replace(/[-,;]/g, ' ');

/** A category shows without being in the mailbox's list, but has no colour then. */
async function addToList(graph: Graph, types: string[]): Promise<void> {
  const listed = await graph.all<OutlookCategory>('~/outlook/masterCategories');
  for (const type of types) {
    const category = { displayName: nameOf(type), color: COLOURS.get(type) ?? OTHER_COLOUR };
    if (listed.some(({ displayName }) => displayName?.toLowerCase() === category.displayName.toLowerCase())) continue;
    await graph.post('~/outlook/masterCategories', category).catch((error) => {
      if (!(error instanceof GraphFailure && error.status === 409)) throw error;
    });
  }
}

export function labels(graph: Graph): LabelsPort {
  return {
    async set(mailSource, types) {
      const address = path`~/messages/${mailSource}`;
      const message = await graph
        .get<Message & { '@odata.etag'?: string }>(`${address}?$select=categories`)
        .catch(orMissing);
      if (!message) return;
      const before = message.categories ?? [];
      const categories = [...before.filter((name) => !name.startsWith(PREFIX)), ...new Set(types.map(nameOf))];
      if (categories.length === before.length && categories.every((name) => before.includes(name))) return;
      if (types.length > 0 && graph.may('categoryColours')) await addToList(graph, types);
      // The whole list is replaced, so the write must fail if the user has changed it meanwhile.
      await graph.patch(address, { categories }, message['@odata.etag']).catch(orMissing);
    },
  };
}
