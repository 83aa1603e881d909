import type { Extractor, Reader } from '../core/extractor.ts';
import { blackboard } from './blackboard.ts';
import { categories, responses } from './categories/index.ts';
import { sentences } from './sentences.ts';
import { zones } from './zones/index.ts';

/** To add an extractor, list it here. The blackboard works out the order. */
const EXTRACTORS: Extractor[] = [zones, sentences, categories, responses];

export const readMessage: Reader = blackboard(EXTRACTORS);
