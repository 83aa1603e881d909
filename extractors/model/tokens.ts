import { Tokenizer } from '@huggingface/tokenizers';
import { readWeights } from './weights.ts';
import { clip, SUBJECT_TOKENS } from './windows.ts';

const SUBJECT_CHARACTERS = 200;

/** Turns text into the two kinds of piece in `[CLS] subject [SEP] sentence [SEP] sentence [SEP]`. */
export interface Vocabulary {
  heading(subject: string): number[];
  sentence(text: string): number[];
}

export function loadVocabulary(): Vocabulary {
  // Without added tokens, a "[SEP]" that someone types in a mail is only text.
  const tokenizer = new Tokenizer({ ...JSON.parse(readWeights('tokenizer.json').toString()), added_tokens: [] }, {});
  const encode = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const [first = 0, separator = 0] = tokenizer.encode('').ids;
  return {
    heading: (subject) => [first, ...encode(subject.slice(0, SUBJECT_CHARACTERS)).slice(0, SUBJECT_TOKENS), separator],
    sentence: (text) => [...clip(encode(text)), separator],
  };
}
