import { bareSubject, type Message } from '../../core/message.ts';
import type { BodyPart } from '../../core/reading.ts';
import { anyOf } from '../patterns.ts';
import { matterOf, overlap } from './substance.ts';

// biome-ignore format: word lists
const WORDS = {
  ending: ['is', 'are', 'was', 'were', 'has', 'have', 'had', 'will', 'would', 'should', 'can', 'could', 'must', 'may', 'needs?', 'looks?', 'seems?', 'shows?', 'says?', 'came', 'went', 'got', 'still', 'now', 'just', 'also', 'and', 'or', 'but', 'so', 'that', 'which', 'who', 'as', 'if', 'when', 'because', 'to', 'in', 'on', 'at', 'by', 'for', 'from', 'of', 'with', 'about', 'before', 'after', 'I', 'we', 'you', 'he', 'she', 'they', 'it', 'the', 'an?', 'your', 'my', 'our', 'this', 'today', 'tomorrow', 'yesterday', 'last', 'next', 'here', 'below', 'again', '\\w+sel(?:f|ves)', 'yet', 'back', 'up', 'out', 'over', "\\w+n't"],
  noThing: ['week', 'month', 'year', 'day', 'morning', 'afternoon', 'time', 'moment', 'way', 'lot', 'bit', 'few', 'couple', 'following', 'attached', 'delay', 'help', 'e-?mail', 'note', 'message', 'thing', 'question', 'problem', 'look', 'copy', 'idea', 'same', 'approval', 'signature', 'attention', 'one'],
  transitive: ['review', 'sign', 'approve', 'reject', 'confirm', 'send', 'resend', 'forward', 'handle', 'read', 'print', 'file', 'complete', 'fix', 'update', 'return', 'submit', 'process', 'pay', 'distribute', 'circulate', 'share', 'check(?! with)', 'verify', 'investigate', 'correct', 'revise', 'cancel', 'action', 'execute', 'authori[sz]e', 'acknowledge', 'clarify', 'discuss', 'explain', 'comment on', 'pass (?:along|on)', 'set up', 'provide'],
  preposition: ['at', 'on', 'with', 'to', 'into', 'for', 'about', 'of', 'over', 'through', 'off'],
};
const NOUN = String.raw`(?!${anyOf(WORDS.ending)}\b)[\w$#][\w'’&/-]*(?:\.\w+)*`;
const NOUNS = String.raw`${NOUN}(?: (?!\w+ed\b(?! \w+(?:[ .,]|$)(?<!\b${anyOf(WORDS.ending)}.)))${NOUN}){0,4}`;
const PHRASE = `(?:the|an?|my|our|your|\\w+'s) ${NOUNS}(?: (?:of|for) (?:(?:the|our|your|my) )?${NOUNS})?`;
const ANY_PHRASE = new RegExp(`\\b${PHRASE}`, 'gi');
const HANDED_OVER = new RegExp(
  `\\b(?:(?:attached|enclosed|here|below)(?: is| are|'s|,? please find)|(?:I|we)(?:'ve| have|'m| am)? (?:just )?(?:attach|enclos|draft|upload|prepar|shar|finish|updat|revis)(?:ed|ing)|find attached|pfa|see(?= the attached \\w)|(?:needed|required|waiting) (?:for|on)|(?:checking in|following up|update|news) on|without|(?:need|missing) is|(?:seen|received)) (${PHRASE})`,
  'i',
);
const SENTENCE_SUBJECT = new RegExp(
  `^(?:\\S+ ?[,:-] )?(?!our )(${PHRASE})(?: (?:from|on|in|by|about)(?: \\S+){1,3}?)? (?:is|are|was|were|ha(?:s|ve)|needs?|looks?|came|\\w+ed)\\b`,
  'i',
);
const BARE_SUBJECT = new RegExp(`^(?:\\w+: )?(${NOUN} ${NOUNS}) (?:are|have been|has been|is attached)\\b`, 'i');
const NAMED_THING =
  /\b(?:invoice|order|ticket|case|claim|PR|PO) #?[\w-]*\d+\b|(?<=(?:sent|shared|assigned) (?:you )?)["“][^"”]{3,60}["”]/i;
const NO_THING = new RegExp(`^\\S+ (?:\\w+ )?${anyOf(WORDS.noThing)}s?(?:$| for )`, 'i');

const PREPOSITION = anyOf(WORDS.preposition);
const VERBS = String.raw`^[\w-]+(?:(?:,| and| or|, and) [\w-]+){0,2}`;
const PRONOUN = new RegExp(
  `(?<=${VERBS}(?:(?: back)?(?: to)? (?:me|us|you)(?: know)?)?(?: (?:a (?:\\w+ )?look|care|back|up|out|in|ahead|(?:your|any) \\w+))?(?: ${PREPOSITION})? )` +
    `(?:it|yours|the same(?=\\W*$| (?:and|by|to|with)\\b)|them(?! (?:an?|the) )|th(?:is|e) (?:request|matter|document|one)(?=\\W*$| (?:by|to|and|in)\\b)|(?:this|that|these|those)(?: one)?(?=\\W*$|,| (?!is|are|was|I\\b|we|you|the\\b|an?\\b|it|they|my|your|our|this)${anyOf([...WORDS.ending, 'off', 'along', 'through', 'done', '\\w+ed'])}\\b)|(?:the )?(?:attached|attachment|below|following|above)(?: (?:file|document|doc))?(?=\\W*$| (?:and|to|by|for|with)\\b))(?![\\w'])`,
  'i',
);
const LAST_PRONOUN = /(?<= (?:about|on|into|for|with|at) )(?:it|this|that)$/;
const TRANSITIVE = anyOf(WORDS.transitive);
const NO_OBJECT = new RegExp(
  String.raw`^(?:[\w-]+(?:,| and| or|, and) ){0,2}(?:${TRANSITIVE}|(?:send|give) (?:me|us|you))(?= (?:to(?! (?:me|us|you) (?:the|an?|my|your) )|by|with|as|before|and(?= \w+ (?:to|me|us|back)\b))\b|$)`,
  'i',
);

/** What the mail as a whole is about: its subject, or that of the mail that it forwards or answers. */
export function topicOf(message: Message, parts: readonly BodyPart[]): string | undefined {
  const forwarded = parts.find(({ kind }) => kind === 'forward' || kind === 'quote')?.text.slice(0, 2000) ?? '';
  const titles = [message.subject, /^\W*Subject:(.*)/im.exec(forwarded)?.[1], message.attachments[0]?.name];
  return titles
    .map((title) =>
      bareSubject(title ?? '').replace(
        /^(?:(?:(?:action|approval) (?:required|needed)|urgent|reminder|important|fyi|please \w+(?=:)|\[[^\]]{1,30}(?=\]))\W+)+/i,
        '',
      ),
    )
    .find(
      (title) =>
        matterOf(
          title
            .replace(
              /\b(?:no subject|quick|questions?|hi|hello|hey|favou?r|request|approval|signature|requested|action|needed|required|fyi)\b/gi,
              '',
            )
            .replace(/^/, 'the '),
        ).size > 0,
    );
}

const definite = (phrase: string): string =>
  phrase
    .replace(/^(?:an?|the)\b/i, 'the')
    .replace(/^\p{Lu}\p{Ll}+(?= \p{Ll})|^(?:My|Our|Your)\b/u, (word) => word.toLowerCase());

/** The "Priya " of "for Priya Nair's request". */
const firstNameBefore = (phrase: string, text: string): string =>
  (/^\p{Lu}\p{L}+'s /u.test(phrase) && /(?<= )\p{Lu}\p{Ll}+ $/u.exec(text.slice(0, text.indexOf(phrase)))?.[0]) || '';

/** What "it" most likely means, given the text before it, nearest first. A wrong guess is worse than the subject line. */
export function referentIn(earlier: string[], topic: string | undefined): string | undefined {
  const topical = matterOf(topic ?? '');
  for (const [distance, text] of earlier.entries()) {
    const candidates = [
      HANDED_OVER.exec(text)?.[1],
      distance <= 1 ? NAMED_THING.exec(text)?.[0] : undefined,
      ...(text.match(ANY_PHRASE) ?? []).filter((phrase) => overlap(matterOf(`the ${phrase}`), topical) >= 0.5),
      distance <= 1 && !/ it\b/.test(text) ? (SENTENCE_SUBJECT.exec(text) ?? BARE_SUBJECT.exec(text))?.[1] : undefined,
    ];
    const found = candidates.find((phrase) => phrase && !NO_THING.test(phrase));
    if (found) return firstNameBefore(found, text) + definite(found);
  }
  return undefined;
}

/** The thing that a forwarded mail asks about. */
export function forwardedMatter(parts: readonly BodyPart[]): string | undefined {
  const text = parts.find(({ kind }) => kind === 'forward')?.text.slice(0, 2000) ?? '';
  return lastThingIn(/\b(?:please|(?:can|could|would) you|we need)\b[^.?!]{1,200}/i.exec(text)?.[0] ?? '');
}

/** The last thing that a text names, as a guess when there is nothing better. */
export function lastThingIn(text: string): string | undefined {
  const phrase = text.match(ANY_PHRASE)?.findLast((one) => !NO_THING.test(one));
  return phrase && firstNameBefore(phrase, text) + definite(phrase);
}

/** Puts the thing meant in the place of an order's "it", or of its missing object. */
export function withReferent(order: string, referent: () => string): string {
  if (/^(?:call|ring|phone|ask|tell|contact|remind|chase|meet|thank) them\b/i.test(order)) return order;
  if (LAST_PRONOUN.test(order) && !/\b(?:the|an?|my|your|our|whether|if) /.test(order))
    return order.replace(LAST_PRONOUN, referent);
  return PRONOUN.test(order)
    ? order.replace(PRONOUN, referent)
    : order.replace(NO_OBJECT, (verbs) => `${verbs} ${referent()}`);
}
