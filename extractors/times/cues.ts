import { namesDays, type Phrase } from './phrases.ts';
import { oneOf } from './words.ts';

const CLAUSE_BREAK = /[;!?]|, (?:so|and|but|however|though|or)\b| but (?=i|we|you|can|could|any|how|let)| so | [-–—] /;

/** The words of the phrase's clause that stand before it. */
const clauseBefore = (plain: string, { from }: Phrase): string =>
  plain
    .slice(Math.max(0, from - 90), from)
    .split(CLAUSE_BREAK)
    .at(-1) ?? '';
const wordsAfter = (plain: string, { to }: Phrase): string => plain.slice(to, to + 60);

const FILLER = oneOf(
  'on|in|at|the|for|from|between|during|over|before|after|until|till|to|of|it|all|day|any|anything|time|this|that|most|whole|really|ideally|please|again',
  'do|make|meet|manage|attend|join|come|talk|start|be|available|free|around|there|office|town|meetings?|calls?|earlier|later|than',
);
const RULES_OUT = new RegExp(
  String.raw`\b${oneOf(
    "not|never|no|nothing|neither|except(?:ing)?|excluding|other than|apart from|aside from|besides|bar|avoid(?:ing)?|skip|rules? out|instead of|rather than|can'?t|cannot|won'?t(?: be able)?|don'?t(?: work)?|unable",
    '(?:any|every|all)(?:thing| ?time| ?day| week| slot)?(?: [a-z]+){0,4},? but',
    "(?:i'm|i am|we're|we are|be|is|'s)(?: also| fully| all| already)? (?:out|away|off|busy|booked(?: up| solid)?|tied up|unavailable|travell?ing|on (?:leave|holiday|vacation|pto)|in (?:meetings|training|workshops|an? [a-z]+))",
    "(?:i|we)(?: have|'ve got| have got) (?:an?|another) (?:[a-z]+ )?(?:conflict|clash|appointment|commitment|flight)",
  )}(?: ${FILLER}){0,6} $`,
);
const IS_RULED_OUT = new RegExp(
  `^(?:'s| is| are| looks?)? ${oneOf(
    "(?:(?:does|do|wo|would)(?:n'?t| not)|will not|no longer) (?:really )?(?:works?|suits?|do)",
    "(?:is|are)n'?t (?:good|great|possible|ideal|an option|going to work)|not (?:good|great|possible|ideal|an option|going to work)",
    '(?:completely |totally |fully |pretty |a bit |really |already )?(?:out|no good|bad|impossible|full|packed|booked|blocked|taken|tricky|difficult|tough|busy)(?! by| of)',
    "(?:i'm|i am|we're|we are) (?:out|away|off|busy|travell?ing|unavailable)|i (?:can'?t|cannot)",
  )}\\b`,
);

/** "Not Thursday", "any time but mornings", "Friday is no good". */
export function isRuledOut(plain: string, phrase: Phrase): boolean {
  const before = clauseBefore(plain, phrase);
  if (/\b(?:if|why) not,? (?:\w+ )?$|\bnot? (?:later|earlier) than $|^no $/.test(before)) return false;
  return RULES_OUT.test(before) || (IS_RULED_OUT.test(wordsAfter(plain, phrase)) && !/\bif $/.test(before));
}

const PAST = oneOf(
  'was|were|had|did|sent|met|spoke|went|came|got|gave|took|saw|wrote|told|made|ran|broke|began|paid|left',
  '[a-z]{2,}[^e ]ed',
);
const NOT_PAST = oneOf(
  "will|'ll|shall|can|could|would|should|must|may|might|please|let's|needs?|going|is|are|am|be|being|been|'m|'re|'ve got|have|has|get|want|wanted|hoping|hoped|wondering|wondered|if|to|due",
  'scheduled|rescheduled|planned|booked|moved|postponed|expected|needed|required|promised|proposed|suggested|agreed|pushed|delayed',
);
const PAST_VERB = new RegExp(String.raw`\b(?<!(?:the|an?|my|your|our|as) )${PAST}\b`);
const LOOKS_AHEAD = new RegExp(String.raw`\b${NOT_PAST}\b`);
const RETOLD = new RegExp(
  String.raw`\b(?<!\b(?:have|has) )(?:i|we|you|he|she|they) ${PAST}\b(?:(?!\b${NOT_PAST}\b).)*$`,
);

/** Whether the clause tells of something that has happened: "my token expired on Monday". */
export function isPast(plain: string, phrase: Phrase): boolean {
  if (
    phrase.lead === 'since' ||
    /\bdated $|\bwas due (?:on |by )?$/.test(plain.slice(Math.max(0, phrase.from - 12), phrase.from))
  )
    return true;
  if (!/^(?:on|in|at|)$/.test(phrase.lead)) return false;
  const before = clauseBefore(plain, phrase).split(/[,:]/).at(-1) ?? '';
  const retold = RETOLD.exec(before)?.[0];
  return retold
    ? !LOOKS_AHEAD.test(retold)
    : PAST_VERB.test(before) &&
        !LOOKS_AHEAD.test(before) &&
        !/^[ *•-]*(?:send|bring|return|submit|share|review)\b/.test(before);
}

export const isAhead = (plain: string, phrase: Phrase): boolean =>
  /(?:\bwill|'ll|\bshall|\blet's|\bcan we|\bcould we)\b(?!.*\b(?:from|of|about)\b)/.test(clauseBefore(plain, phrase));

export const isDeadline = (plain: string, phrase: Phrase): boolean =>
  [phrase.lead, phrase.timeLead].some((lead) => /^(?:by|due|within|not? later than)/.test(lead ?? '')) ||
  phrase.clock?.closeOfBusiness === true ||
  plain.startsWith('within', phrase.from) ||
  /\b(?:deadline|due date|cut-?off)(?: for [\w ]{1,30})?(?: is|:| of)? (?:now )?$/.test(clauseBefore(plain, phrase)) ||
  /^,? (?:at the )?latest\b/.test(wordsAfter(plain, phrase));

/** Which end of an open range the phrase gives, and whether its own day or hours lie within the range. */
export interface Bound {
  side: 'start' | 'end';
  inclusive: boolean;
}

export function boundOf(plain: string, phrase: Phrase, ruledOut: boolean): Bound | undefined {
  const after = wordsAfter(plain, phrase);
  if (/^,? (?:or (?:later|after|any ?time after)|onwards?|and (?:later|after)|on(?=[.,!?]|$))/.test(after))
    return { side: 'start', inclusive: true };
  if (/^,? or (?:earlier|before|sooner)/.test(after)) return { side: 'end', inclusive: true };
  const orOn = /\bon or (?:before|after) (?:the )?$/.test(plain.slice(Math.max(0, phrase.from - 20), phrase.from));
  const lead = phrase.timeLead && !/^(?:at|in|on|around)$/.test(phrase.timeLead) ? phrase.timeLead : phrase.lead;
  if (/^(?:after|later than)$/.test(lead)) return { side: 'start', inclusive: orOn };
  if (/^(?:before|earlier than|prior to|ahead of)$/.test(lead)) return { side: 'end', inclusive: orOn };
  // Someone who is away until Monday is back on Monday.
  if (/^(?:until|till?|up |through)/.test(lead))
    return { side: 'end', inclusive: lead === 'through' || (!ruledOut && !phrase.part) };
  const fromAnHour = /^(?:from|starting from)$/.test(phrase.timeLead ?? '') && phrase.clock;
  return lead === 'no earlier than' || fromAnHour || /any ?time from $/.test(clauseBefore(plain, phrase))
    ? { side: 'start', inclusive: true }
    : undefined;
}

const QUANTITIES =
  /\b(?:price[ds]?|cost|rate[ds]?|valued?|trad\w+|sell|sold|buy|bought|score[ds]?|capped|cap|(?<!-)up|down|\w*(?:creased?|duced?|plied|vided?)|grew|rose|fell|(?<!-)off|aged?|pages?|slides?|steps?|items?|rows?|lines?|sections?|chapters?|scale|version|look(?:ing)?|stands?|headcount|number|grow)\b(?: \w+){0,2} $/;
const TALKS_OF_TIME =
  /\b(?:free|available|availability|meet|meeting|call|talk|chat|open|out|away|busy|works?|suits?|slots?|time|do|back|there|session|booked|lunch|office)\b/;

/** Whether a phrase that rests on a bare number is a time: "at 2" and "free from 1 to 3" are, "pages 2 to 4" is not. */
export function isAnHour(plain: string, phrase: Phrase, followsATime: boolean): boolean {
  const { clock, until, timeLead = '' } = phrase;
  if (!clock || clock.hour > 24 || (until?.clock?.hour ?? 0) > 24) return false;
  const ends = until ? [phrase, until] : [phrase];
  const before = clauseBefore(plain, phrase);
  if (until?.clock?.bare && until.clock.hour === clock.hour && until.clock.minute === clock.minute) return false;
  if (
    !timeLead &&
    !until &&
    /^\w+ (?:morning|afternoon|evening|night)/.test(plain.slice(phrase.from, phrase.to)) &&
    !namesDays(phrase)
  )
    return false;
  const countsBeforeADay =
    namesDays(phrase) && /^\d+,? (?!of )/.test(plain.slice(phrase.from, phrase.from + 6)) && !timeLead && !until;
  if (countsBeforeADay && !followsATime && !phrase.part && !phrase.zone && !/(?:^|\b(?:do|or|to) )$/.test(before))
    return false;
  if (
    followsATime ||
    ends.some((end) => namesDays(end) || end.part || end.zone || end.lasting || (end.clock && !end.clock.bare))
  )
    return true;
  if (
    QUANTITIES.test(before) &&
    !/\b(?:pick\w*|meet|catch|set|show|sync|wrap|kick|sit)\b(?: \w+)? (?:up|off|down) \w+ $/.test(before)
  )
    return false;
  if (until)
    return (
      TALKS_OF_TIME.test(plain.slice(Math.max(0, phrase.from - 60), phrase.to + 30)) &&
      !/^ (?:of|in total)/.test(wordsAfter(plain, phrase))
    );
  if (/^ (?:in \d|to \d|and a half|for \d+\b(?! ?(?:min|h)))/.test(wordsAfter(plain, phrase))) return false;
  if (
    /^(?:at|by|before|after|until|till?|how about|what about|no later than|no earlier than|starting at)$/.test(timeLead)
  )
    return plain.slice(phrase.from, phrase.to) !== 'one' || timeLead === 'at';
  const offered =
    /^(?:from|around|say)$/.test(timeLead) ||
    /\b(?:do|make it) $/.test(before) ||
    /^ (?:works|suits|is (?:fine|good))/.test(wordsAfter(plain, phrase));
  return (
    offered &&
    plain.slice(phrase.from, phrase.to) !== 'one' &&
    clock.hour <= 18 &&
    (TALKS_OF_TIME.test(plain) || /\bmake it $/.test(before))
  );
}
