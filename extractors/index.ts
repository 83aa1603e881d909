import type { Extractor, Reader } from '../core/extractor.ts';
import { asks } from './asks/index.ts';
import { blackboard } from './blackboard.ts';
import { categories, responses } from './categories/index.ts';
import { closures } from './closures/index.ts';
import { meetings } from './meetings/index.ts';
import { acts } from './model/index.ts';
import { addressees } from './people/addressees.ts';
import { people } from './people/people.ts';
import { sentences } from './sentences.ts';
import { signs } from './signs/index.ts';
import { times } from './times/index.ts';
import { zones } from './zones/index.ts';

/** To add an extractor, list it here. The blackboard works out the order. */
const EXTRACTORS: Extractor[] = [
  zones,
  sentences,
  times,
  categories,
  responses,
  acts,
  signs,
  people,
  addressees,
  asks,
  meetings,
  closures,
];

export const readMessage: Reader = blackboard(EXTRACTORS);
