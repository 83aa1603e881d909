import type { Mail } from '../../core/mail.ts';
import type { Act, Sentence } from '../../core/reading.ts';
import { contentWords } from './topics.ts';

/** A sentence of a thread. `place` is where it stands in its mail. */
export interface Said extends Sentence {
  mail: Mail;
  place: number;
  words: Set<string>;
}

const FEWEST_WORDS = 2;
const LIKELY = 0.6;

const oneOf = (phrases: string): string => `(?:${phrases.split(/,\s+/).join('|')})`;

const SETTLED = oneOf('decided, agreed, approved, chosen, settled on, signed off, concluded, rejected, ruled out');
const RESOLVE = oneOf(
  `go with, going with, go ahead, going ahead, stick with, sticking with, proceed, proceeding, drop, postpone`,
);
const DECISION = new RegExp(
  `\\b${oneOf(`${SETTLED}, (?:decision|verdict) (?:is|was), final decision, i (?:approve|agree|concur),
   (?:let['’]s|we(?:['’]ll| will|['’]re| are| shall)) ${RESOLVE}`)}\\b`,
  'i',
);
const UNSETTLED = new RegExp(
  `\\?|n['’]t\\b|\\b${oneOf('if, once, until, unless, whether, when, not, nothing, never, yet, maybe, perhaps, be approved, be decided, be agreed, as agreed, (?:that|which) (?:have been|has been|was|were) (?:approved|agreed|rejected)')}\\b`,
  'i',
);
const COURTESY = new RegExp(
  `^${oneOf(`thanks, thank you, hi, hello, dear, regards, best, cheers, hope, sorry, good (?:morning|afternoon), feel free,
   (?:please )?(?:let me know|call me|call) if`)}\\b`,
  'i',
);

const SIGN_OFF = /^if you (?:have any|need)\b.*\b(?:let (?:me|us) know|call|contact|ask)\b/i;
/** A row of a list or a table says little away from its neighbours. */
const WHOLE = /[.?!]["”')]?$/;

const chanceOf = ({ acts }: Sentence, ...kinds: Act[]): number => Math.max(...kinds.map((kind) => acts[kind] ?? 0));

/** What people wrote, each sentence once and without the courtesies. */
export function sentencesOf(thread: Mail[]): Said[] {
  const seen = new Set<string>();
  return thread
    .filter(({ category }) => category !== 'auto-reply' && category !== 'bounce')
    .flatMap((mail) =>
      mail.sentences.map((sentence, place) => ({
        ...sentence,
        mail,
        place,
        words: new Set(contentWords(sentence.text)),
      })),
    )
    .filter(({ text, words }) => words.size > 0 && !SIGN_OFF.test(text) && !seen.has(text) && seen.add(text))
    .filter(
      (said) =>
        isDecision(said) || (said.words.size >= FEWEST_WORDS && !(COURTESY.test(said.text) && said.words.size < 6)),
    );
}

export const isDecision = ({ text, mail }: Said): boolean =>
  !mail.forged && DECISION.test(text) && !UNSETTLED.test(text);

/** It asks something, and nobody else has written since. */
export const isUnanswered = (said: Said, thread: Mail[]): boolean =>
  chanceOf(said, 'request', 'question') >= LIKELY &&
  thread
    .slice(thread.indexOf(said.mail))
    .every(({ from, category }) => from.email === said.mail.from.email || category !== 'personal');

/**
 * Picks sentences one by one, each for the words that the thread dwells on and that no earlier pick has covered.
 * Figures, dates, promises and openings count for more. They come back in the thread's order.
 */
export function keySentences(said: Said[], shown: Said[], count: number): Said[] {
  const uses = new Map<string, number>();
  for (const word of said.flatMap(({ words }) => [...words])) uses.set(word, (uses.get(word) ?? 0) + 1);
  const picked = new Set(shown);
  const covered = new Set(shown.flatMap(({ words }) => [...words]));
  const worth = (one: Said): number => {
    const fresh = [...one.words].filter((word) => !covered.has(word));
    const substance =
      (WHOLE.test(one.text) ? 1 : 0.4) * fresh.reduce((total, word) => total + Math.log(1 + (uses.get(word) ?? 0)), 0);
    const marks = [
      /\d/.test(one.text) || one.times.length > 0,
      one.place <= 1,
      chanceOf(one, 'promise', 'decline') >= LIKELY,
    ];
    const fromItsMail = [...picked].filter(({ mail }) => mail === one.mail).length;
    return ((substance / Math.sqrt(one.words.size)) * (1 + 0.3 * marks.filter(Boolean).length)) / (1 + fromItsMail / 2);
  };
  for (let left = count; left > 0; left -= 1) {
    const [best] = said
      .filter((one) => !picked.has(one))
      .map((one) => ({ one, worth: worth(one) }))
      .sort((a, b) => b.worth - a.worth);
    if (!best?.worth) break;
    picked.add(best.one);
    for (const word of best.one.words) covered.add(word);
  }
  return said.filter((one) => picked.has(one) && !shown.includes(one));
}
