import { type Annotations, defineExtractor } from '../../core/extractor.ts';
import { ACTS } from '../../core/reading.ts';
import { type Encoder, loadEncoder } from './encoder.ts';
import { roughChance, screen } from './screen.ts';
import { loadVocabulary, type Vocabulary } from './tokens.ts';
import { readWeights } from './weights.ts';
import { toWindows } from './windows.ts';

const LEAST_CONFIDENCE = 0.02;
const READ_IN_PART = 'Only a part of this long message was read: the sentences most likely to matter';

interface Model {
  vocabulary: Vocabulary;
  screenWeights: Int8Array;
  encode: Encoder;
}

const loadModel = async (): Promise<Model> => ({
  vocabulary: loadVocabulary(),
  screenWeights: new Int8Array(readWeights('screen.bin')),
  encode: await loadEncoder(),
});

// Loaded once a thread, and only when there is a sentence to read.
let model: Promise<Model> | undefined;

const likelyActs = (sentence: number, chances: readonly number[] = []): Annotations['act'][] =>
  ACTS.map((act, at) => ({ sentence, act, confidence: chances[at] ?? 0 })).filter(
    ({ confidence }) => confidence >= LEAST_CONFIDENCE,
  );

/** What each sentence does, by the trained model that weights/README.md describes. */
export const acts = defineExtractor({
  name: 'acts',
  needs: ['sentence'],
  gives: ['act', 'verdict'],
  async read({ message, sentence: sentences }) {
    if (sentences.length === 0) return {};
    model ??= loadModel();
    const { vocabulary, screenWeights, encode } = await model;
    const tokenized = sentences.map(({ text }, sentence) => ({ sentence, tokens: vocabulary.sentence(text) }));
    const { chosen, isWhole } = screen(tokenized, (tokens) => roughChance(screenWeights, tokens));
    const heading = vocabulary.heading(message.subject);
    const act: Annotations['act'][] = [];
    for (const window of toWindows(chosen)) {
      const chances = await encode(heading, window);
      act.push(...window.flatMap(({ sentence }, row) => likelyActs(sentence, chances[row])));
    }
    return { act, verdict: isWhole ? [] : [{ status: 'analysed', reason: READ_IN_PART }] };
  },
});
