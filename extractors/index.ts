import type { Extractor, Reader } from '../core/extractor.ts';
import { blackboard } from './blackboard.ts';

/** To add an extractor, list it here. The blackboard works out the order. */
const EXTRACTORS: Extractor[] = [];

export const readMessage: Reader = blackboard(EXTRACTORS);
