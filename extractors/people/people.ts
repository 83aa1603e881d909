import { type Annotations, defineExtractor } from '../../core/extractor.ts';
import type { Act } from '../../core/reading.ts';
import { knownNames, type Named } from './known-names.ts';
import { masked } from './masking.ts';
import { rosterOf } from './roster.ts';
import { greetedNames, openingName, taggedNames } from './unknown-names.ts';

const LIKELY = 0.3;
const MEETING_ACTS: Act[] = ['propose', 'move'];
const TASK_ACTS: Act[] = ['request', 'question', 'chase', 'correction', 'promise', ...MEETING_ACTS];
const NAME_AFTER_LINK = /(?:\b(?:with|and|invite|include|bring|meet)|,) (?!\p{L}*day)\p{Lu}\p{Ll}/u;

const overlaps = (a: Named, b: Named): boolean => a.from < b.to && b.from < a.to;

const withNew = (found: Named[], more: Named[]): Named[] => [
  ...found,
  ...more.filter((named) => !found.some((other) => overlaps(named, other))),
];

/** Finds who the text names. Strangers are looked for only where they could own an ask or attend a meeting. */
export const people = defineExtractor({
  name: 'people',
  needs: ['sentence', 'act'],
  gives: ['person'],
  async read({ message, context, sentence: sentences, act }) {
    const roster = rosterOf(message, context);
    const sentencesWith = (acts: Act[]): Set<number> =>
      new Set(act.filter((one) => acts.includes(one.act) && one.confidence >= LIKELY).map((one) => one.sentence));
    const [meetings, tasks] = [sentencesWith(MEETING_ACTS), sentencesWith(TASK_ACTS)];
    const ownerInDoubt = tasks.size > 0 && message.to.length + message.cc.length !== 1;
    const person: Annotations['person'][] = [];
    for (const [sentence, { text }] of sentences.entries()) {
      let found = withNew(knownNames(text, roster), greetedNames(text));
      const mayCall = sentence === 0 || tasks.has(sentence) || tasks.has(sentence + 1);
      if (ownerInDoubt && mayCall && !found.some(({ from }) => from <= text.indexOf(' ') + 1))
        found = withNew(found, await openingName(text));
      if (meetings.has(sentence) && NAME_AFTER_LINK.test(masked(text, found)))
        found = withNew(found, await taggedNames(text));
      for (const { from, to, ...who } of found.toSorted((a, b) => a.from - b.from)) {
        person.push({ span: { sentence, from, to }, name: text.slice(from, to).replace('@', ''), ...who });
      }
    }
    return { person };
  },
});
