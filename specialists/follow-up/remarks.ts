import type { Mail } from '../../core/mail.ts';
import type { Act, Sentence } from '../../core/reading.ts';
import { dueOf } from '../../core/time/due.ts';
import type { Instant } from '../../core/time/instant.ts';
import { tellingWords } from './topic.ts';

/** What one clause of a later mail does to an ask, before it is known which ask. */
export interface Remark {
  does:
    | 'deliver'
    | 'perhaps-deliver'
    | 'promise'
    | 'decline'
    | 'withdraw'
    | 'chase'
    | 'ask'
    | 'redate'
    | 'offer-date'
    | 'acknowledge'
    | 'hedge'
    | 'state';
  /** The whole sentence, as a proposal's evidence has it. */
  sentence: string;
  words: Set<string>;
  /** It speaks of all the asks at once. */
  ofAll: boolean;
  /** It is offered beside what was asked for, as in "meanwhile, here is …". */
  isAside: boolean;
  due: Instant | null;
}

const [LIKELY, POSSIBLE] = [0.5, 0.25];

const anyOf = (...phrases: string[]): RegExp => new RegExp(String.raw`\b(?:${phrases.join('|')})\b`, 'i');

const HANDS_OVER = anyOf(
  'here (?:you go|you are|it is|they are|is|are)',
  "here['’]s",
  'attached',
  'enclosed',
  'as requested',
  'as promised',
  'all set',
  'done',
  'approved',
  'signed',
  'sorted',
  'submitted',
  'uploaded',
  "(?:just|I['’]ve|I have) (?:sent|finished)",
);
const NOT_YET = anyOf(
  String.raw`\w+n['’]t`,
  'not',
  'yet',
  'still',
  'nearly',
  'almost',
  'once',
  'when',
  'until',
  'if',
  'will',
  String.raw`\w+['’]ll`,
  'working on',
  'half',
);
const UNDERTAKES = anyOf(
  'on it',
  'will do',
  'working on it',
  'leave it with me',
  'not yet',
  "haven['’]t",
  'still (?:working|waiting|need)',
);
const RECEIVED = anyOf(
  'got (?:it|them|the)',
  'received',
  'thanks? (?:you )?for (?:sending|sharing|signing|approving|sorting)',
  'just what I needed',
);
const DEADLINE = anyOf(
  'deadline',
  'due',
  'needs?',
  'needed',
  'can wait',
  'is fine',
  'would be fine',
  'no rush',
  'you have until',
);
const SETS_DATE = anyOf(
  'deadline',
  'due date',
  'make (?:that|it)(?! (?:to|by|on|in|for)\\b)',
  '(?:slipped|slips|pushed|delayed|postponed)(?: it| back| out)* (?:to|until|till)',
  '(?:I|we) (?:now |really |actually |only |will |still )*need (?:it|this|that|them|these)',
);
const TAKES_BACK = anyOf(
  'never ?mind',
  'scratch that',
  'disregard',
  'ignore (?:my|that|this)',
  'no longer (?:need|needed|required|necessary)',
  'forget (?:it|about|that)',
);
const HEDGES = anyOf(
  "(?:don['’]t|do not) (?:yet )?know",
  'not (?:yet )?sure',
  'no idea',
  "can['’]t (?:say|tell|remember)",
  '(?<=^|I.m |so )(?:swamped|slammed|snowed under|buried|flat out|running behind)',
);
/** A day put forward and little else, with § for the day: "Monday ok?", "Looks like Friday now". */
const OFFERS_DATE =
  /(?:^|[,;–—-] )(?:(?:it )?look(?:s|ing) (?:more )?like|more like(?:ly)?|probably|realistically|(?:how|what) about|(?:can|could) (?:it|this|that) wait (?:until|till)|(?:(?:can|could) I have|I need|give me) (?:until|till)) §(?: (?:now|instead|then|at the earliest))?(?=\W*$|, sorry)|(?:^|[,;–—-] )(?:is |would |does )?§ (?:be )?(?:ok|okay|all ?right|work|instead)(?: (?:for|with) you)?\?/i;
const ASIDE = anyOf(
  'in case you',
  'by the way',
  'btw',
  'meanwhile',
  'in the meantime',
  'separately',
  'unrelated',
  'for now',
);
const ALL_OF_THEM = anyOf(
  'both',
  'all (?:of (?:them|these|it)|done|three|sorted)',
  'everything',
  'these',
  'those',
  'them',
  'either',
);
const CONTRAST =
  /;\s|,? but\s|,? and (?=(?:I|we|you)['’ ])|,\s(?=(?:I|we)(?:['’]ll| will))|,? and the (?=\S+ (?:\S+ )?(?:will|to follow|is coming))/i;
const SMALL_TALK =
  /^\W*(?:(?:hi|hello|hey|dear|thanks|thank you|many thanks|good question|cheers|great|perfect|ok|okay|noted|sure)\b[\s\p{L}]{0,20})?\W*$/iu;

function actOf(text: string, acts: Sentence['acts'], hasDate: boolean, isWhole: boolean): Remark['does'] {
  const chance = (act: Act): number => acts[act] ?? 0;
  const isQuestion = text.includes('?');
  const handsOver = HANDS_OVER.test(text) && !NOT_YET.test(text) && !isQuestion;
  // The model reads whole sentences, so in one that does two things the wording says which clause does which.
  if (!isWhole && handsOver) return 'deliver';
  if (chance('withdraw') >= LIKELY || (TAKES_BACK.test(text) && !/n['’]t forget|not forget/i.test(text)))
    return 'withdraw';
  if (hasDate && SETS_DATE.test(text) && !isQuestion && !/\bwill\b|['’]ll\b|(?:n['’]t|not) make/.test(text))
    return 'redate';
  if (chance('chase') >= 0.4) return 'chase';
  if (chance('promise') >= Math.max(0.4, isWhole ? chance('deliver') : 0) || (UNDERTAKES.test(text) && !isQuestion))
    return 'promise';
  if (!isWhole && /\bwill\b|['’]ll\b|to follow/i.test(text)) return 'promise';
  if (HEDGES.test(text) && !handsOver && !isQuestion) return 'hedge';
  if (chance('decline') >= LIKELY) return hasDate ? 'promise' : 'decline';
  if (RECEIVED.test(text) && !NOT_YET.test(text) && !isQuestion) return 'acknowledge';
  if (chance('deliver') >= LIKELY || (handsOver && chance('request') < LIKELY)) return 'deliver';
  if (Math.max(chance('request'), chance('question')) >= LIKELY || isQuestion) return 'ask';
  if (hasDate && DEADLINE.test(text)) return 'redate';
  return chance('deliver') >= POSSIBLE ? 'perhaps-deliver' : 'state';
}

/** `names` are the people of the thread, whose names tell nothing of what is meant. */
export function remarksIn({ sentences, sentAt }: Mail, names: ReadonlySet<string>): Remark[] {
  return sentences.flatMap(({ text: sentence, acts, times }) => {
    const parts = sentence.split(CONTRAST);
    const clauses = parts.some((part) => HANDS_OVER.test(part)) || (acts.deliver ?? 0) >= POSSIBLE ? parts : [sentence];
    return clauses.flatMap((text): Remark[] => {
      const own = times.filter((time) => text.includes(time.text));
      const due = own.map(dueOf).findLast((instant) => instant && instant > sentAt) ?? null;
      const undated = own.reduce((rest, time) => rest.replace(time.text, '§'), text);
      const does =
        due && OFFERS_DATE.test(undated) ? 'offer-date' : actOf(text, acts, due !== null, clauses.length === 1);
      if (does === 'state' && SMALL_TALK.test(text)) return [];
      const words = tellingWords(undated, names);
      return [{ does, sentence, words, ofAll: ALL_OF_THEM.test(text), isAside: ASIDE.test(text), due }];
    });
  });
}
