import type { Ask } from './ask.ts';
import { isGrammarWord, isVerb } from './verbs.ts';

/** Words that say nothing of what an ask is about. */
const EMPTY = new Set(
  `advance answer wants needs yours agree anything appreciate appreciated asap back be chance comments convenience d do done e earliest email feedback go good great
  have hear help idea ideas interested kindly know latest ll m mail make me mind much need needful news one opinion please pls possible posted
  progress really reply response right s say sense soon sound sounds status sure t thanks them thing things think thought thoughts us ve
  view want way well`.split(/\s+/),
);

const stem = (word: string): string => word.replace(/(?<=\w{3})(?:ing|ed|es|s|e)$/, '');

/** The words of a text that carry its matter, without their endings. A leading verb says what to do, not what about. */
export function matterOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const isDoing = (word: string, index: number): boolean =>
    isVerb(word) &&
    !/^(?:the|an?|my|your|our)$/.test(words[index - 1] ?? '') &&
    (index === 0 || /^(?:and|or|to|you|please|any)$/.test(words[index - 1] ?? ''));
  return new Set(
    words.filter((word, index) => !EMPTY.has(word) && !isGrammarWord(word) && !isDoing(word, index)).map(stem),
  );
}

/** What an ask is about, leaving out its dates and the people that it calls. */
export const matterOfAsk = ({ wording, line }: Ask): Set<string> =>
  matterOf(line.times.reduce((words, time) => words.replace(time.text, ''), wording.words));

/** The share of the smaller that the other has too. */
export function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (Math.min(a.size, b.size) || 1);
}
