import type { Ask } from './ask.ts';
import { isVerb } from './verbs.ts';

/** Words that say nothing of what an ask is about. */
const EMPTY = new Set(
  `a about advance again agree all also am an and any anything appreciate appreciated are as asap at back be been before below both but by can chance
  could did do does either else feedback for from go great had has have hear here how i idea ideas if in is it just kindly know latest like make
  me mind much my need news no not now of off ok okay on one opinion or our out over please pls possible posted progress really right s say sense
  should so some soon sound sounds status still sure t that the them then there these they thing things think this those though thought thoughts
  comments thanks to up us view want was way we well what when whether which who why will with would yes yet you your ll d ve m re done good
  interested help possible convenience earliest`.split(/\s+/),
);

const stem = (word: string): string => word.replace(/(?<=\w{3})(?:ing|ed|es|s|e)$/, '');

/** The words of a text that carry its matter, without their endings. A leading verb says what to do, not what about. */
export function matterOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const isDoing = (word: string, index: number): boolean =>
    isVerb(word) &&
    !/^(?:the|an?|my|your|our)$/.test(words[index - 1] ?? '') &&
    (index === 0 || /^(?:and|or|to|you|please|any)$/.test(words[index - 1] ?? ''));
  return new Set(words.filter((word, index) => !EMPTY.has(word) && !isDoing(word, index)).map(stem));
}

/** What an ask is about, leaving out its dates and the people that it calls. */
export const matterOfAsk = ({ wording, line }: Ask): Set<string> =>
  matterOf(line.times.reduce((words, time) => words.replace(time.text, ''), wording.words));

/** The share of the smaller that the other has too. */
export function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (Math.min(a.size, b.size) || 1);
}
