import type { Proposal } from '../../core/task.ts';

/** Words that every kind of ask uses, so they say nothing of the user's taste. */
const PLAIN_WORDS = new Set(
  `the and for you your please can could would will that this with from have has had are was were our out about not but
   any all its into than then them they there their when what which who how also just need want like thanks thank`.split(
    /\s+/,
  ),
);

const MOST_WORDS = 30;

/** What a user's taste can hang on: who wrote, the type of task, and the words that ask. */
export function featuresOf({ type, evidence }: Pick<Proposal, 'type' | 'evidence'>, sender: string): string[] {
  const words = (
    evidence
      .join(' ')
      .toLowerCase()
      .match(/\p{L}{3,30}/gu) ?? []
  ).filter((word) => !PLAIN_WORDS.has(word));
  const distinct = [...new Set(words)].slice(0, MOST_WORDS);
  return [`sender:${sender}`, `type:${type}`, ...distinct.map((word) => `word:${word}`)];
}

export function featureInWords(feature: string): string {
  const [kind, ...rest] = feature.split(':');
  const value = rest.join(':');
  if (kind === 'sender') return `Mail from ${value}`;
  return kind === 'type' ? `Tasks of the type “${value}”` : `Asks with the word “${value}”`;
}
