import type { knowledgeRoutes, Subject } from '../../../core/api/knowledge.ts';
import { SUBJECT_KINDS, type SubjectKind } from '../../../core/properties.ts';
import { removeFact, stateFact } from '../../knowledge/corrections.ts';
import { directoryTrouble } from '../../knowledge/directory.ts';
import { listKnowledge } from '../../knowledge/listing.ts';
import { World } from '../../knowledge/world.ts';
import { done, type Handlers } from '../handler.ts';

export const knowledgeHandlers: Handlers<typeof knowledgeRoutes> = {
  'GET /knowledge': async ({ query: { kind, search, limit } }, space) => {
    const found = listKnowledge(await World.of(space), search);
    const all = (wanted: SubjectKind): Subject[] => found.filter((subject) => subject.kind === wanted);
    return {
      subjects: (kind ? [kind] : SUBJECT_KINDS).flatMap((shown) => all(shown).slice(0, limit)),
      totals: {
        person: all('person').length,
        group: all('group').length,
        room: all('room').length,
        preference: all('preference').length,
      },
      directoryFailure: await directoryTrouble(space),
    };
  },
  'PUT /facts': ({ body }, space) => stateFact(space, body).then(done),
  'DELETE /facts/:id': ({ id }, space) => space.write((tx) => removeFact(tx, id)).then(done),
};
