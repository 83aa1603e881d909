/** What is someone's own to be kept by, where other things only come and go. */
export const ENGAGEMENT =
  /flight|train|plane|bus|coach|ferry|boat|ride|red-eye|connection|trip|travel|holiday|vacation|visit|calendar|diary|schedule|morning|afternoon|day|week|time|slot|date|appointment|dentist|class|course|talk|session|speaker|presenter|earliest|\d/i;

/** Words that look like a cue, and say nothing of where the writer will be. */
const NOT_PRESENCE = [
  // Of a thing, or of someone else: "the parts arrive", "my co-author is away".
  String.raw`(?<!\b(?:because|since|as) )\b(?:the|our|your|my) (?:(?!\S*(?:${ENGAGEMENT.source})|(?:I|we|and|so|but)\b)[\w'-]+ ){1,3}?(?:(?:is|are|will|should|won't|not|be|only) )*(?:(?<=(?:is|are|be|not) )(?:(?:un)?available|away|out|off|busy|booked|occupied)|arriv(?:es?|ing)|lands?|(?:comes?|goes|go) (?:in|out))\b(?! for me)`,
  // Of other work: "I can't send it", "I'll leave the keys".
  String.raw`\b(?:can(?:'t| ?not)?|couldn't|won't|able to|unable to) (?:only )?(?:send|pay|submit|finish|upload|review|sign|reply|confirm|promise|have (?:the|my|it|them))\b`,
  String.raw`\b(?:get(?:ting)?|com(?:e|ing)) back to you|\b(?:return|booked) (?:a|the|your|it)\b(?! (?:\w+ )?(?:${ENGAGEMENT.source}))|\bleave (?:it|them|you|a|your|the(?! (?:office|conference|venue|city|country|building|event|meeting|site|hotel|talk|session|workshop))) `,
  String.raw`\b(?:make|attend|join|miss|to|for) (?:the |your )(?:\w+ )?(?:dinner|banquet|reception|drinks|party|excursion)\b(?! or| and)`,
  // Supposed or retold.
  String.raw`(?:^\W*(?:if|in case) I|(?<!\b(?:as|like) )\bI (?:had )?(?:said|wrote|thought(?= (?:that )?I (?:was|had|couldn't))))\b(?:(?!\b(?:know|mention|that I'm)\b)[^,])*$`,
];

/** What the words before a time make of it. Of several cues the nearest counts, and of two as near, the first here. */
export const CUES = {
  away: /^ off\b|\b(?:(?:can ?not|can't)(?! wait)|couldn't|won't|unable|unavailable|not (?:be )?(?:available|free|able|around|possible|there|here|in\b)|away|absent|(?<=(?:\b(?:am|be|is|are|time|day)|'m|'s|'re) (?:\w+ )?)(?:out|off)\b|on (?:\w+ )?(?:leave|holiday|vacation|call|duty)|busy|tied up|booked|committed|occupied|stuck|teach\w*|lectur\w+|examin\w+|chairing|travell?ing|appointment|dentist|physio\w*|interviewing|(?:running|doing) interviews|offline|at the vet|working from (?:the|our) \w+ office|OOO|PTO|count me out|(?<=(?:'ll|will|to) )miss|(?:business|work) trip|on a trip|(?<=(?:\b(?:am|be|is)|'m) )(?:at|attending|running) an? (?:[\w-]+ ){0,2}?(?:conference|course|training|workshop|seminar|retreat|class|exam|hearing|fair|show)|doctor|hospital|surgery|jury|funeral|wedding|viva|clash\w*|conflict\w*|commitment|engagement|avoid|rule[sd]? out|impossible|no good|(?:doesn't|does not|don't|do not) (?:work|suit|schedule|put|book|move)|keep\b.{0,25}\b(?:free|clear)|elsewhere|off-?site|in transit|in the air|in court|on (?:a|the) (?:plane|train|flight|road|course)|(?:at|with|visiting) (?:a|the|our) (?:customer|client|supplier)|(?<=(?:\b(?:am|be|is)|'m) )flying(?! (?:in|back|out|home)))/gi,
  leaves:
    /\b(?:(?<!\bon (?:\w+ )?)leav(?:e|es|ing)|depart\w*|(?:fly(?:ing)?|flies|flight|train|head(?:ing)?|go(?:ing)?|driv(?:e|ing)|travel(?:ling|ing)?) (?:back )?(?:out|home|off)|(?:flight|train) back|return (?:flight|train)|(?:be|am|'m) gone|catch (?:a|my|the)|(?:to|for|be at) the (?:airport|station)|set(?:ting)? off|takes? off|(?:can )?(?:only )?stay(?:ing)?(?= (?:until|till)))\b/gi,
  arrives:
    /\b(?:land(?:s|ing)?|arriv\w+|(?:get(?:s|ting)?|fly(?:ing)?|flies|com(?:es?|ing)|pulls?) (?:me )?(?:in(?:to)?|there|back|to)|touch(?:es)? down|(?:be|am|'m|is) back|(?<=(?:,|and) )back|back (?:on|at|in|by)|be (?:with you|t?here|in) (?:by|around)|return(?:s|ing)?(?! (?:flight|train))|be in (?:from|at|after)|start(?:ing)? late|first day back|(?<=(?:flight|plane|train)\b.{1,30})due|reach(?:es)?|earliest)\b/gi,
  free: /\b(?:(?<!(?:not|n't) (?:be )?)(?:available|free|(?<=(?:\b(?:be|am|is|are|only|just)|'m|'re) )(?:around|here|there|with you|in town|on site))|can(?! ?not|'t)|could(?!n't| you)|fine|works?|suits?|attend(?:ing)?(?= only))\b/gi,
  clear:
    /\b(?:(?:no longer|not|won't be) (?:be |going to be )?(?:away|absent|busy|travell?ing|teaching|tied up|on (?:leave|holiday|vacation))|no (?:\w+ )?(?:conflict|clash|commitment|appointment)\w*)\b/gi,
  none: new RegExp(NOT_PRESENCE.join('|'), 'gi'),
} as const;
export type Cue = keyof typeof CUES;

export const NEGATION = /\b(?:can ?not|can't(?! wait)|won't|unable|not|don't|doesn't)\b/i;

/** "I'll be in Denver", "I have a class": a colleague is taken up by these, and a speaker may mean the conference. */
const ELSEWHERE =
  /(?:\b(?:am|be|is)|'m) (?:over )?(?:in|at (?:the|our)(?= \S+ (?:office|site|plant))) \p{Lu}|(?:\bI have|'ve got|\bhas) (?:an?|another) (?:(?!question|slot|gap|opening|window|room|idea|update|draft|deadline|about|for|to)[\w'-]+ ){1,3}(?:(?:on|from|at|until|all) )?$/u;
const HOMEWARD = /\b(?:fly(?:ing)?|flies|flight|train|travel\w*) (?:back )?(?:home|back)\b/i;
const SUITS = /^ (?:now )?(?:works|suits|(?:is|are) (?:now )?(?:fine|free|ok|okay|good|clear))\b/i;

function cueIn(words: string, isBefore: boolean): Cue | undefined {
  const found = Object.entries(CUES).flatMap(([cue, pattern]) =>
    [...words.matchAll(pattern)].map(({ index, 0: match }) => ({
      cue: cue as Cue,
      at: isBefore ? -(index + match.length) : index,
      length: match.length,
    })),
  );
  const cue = found.sort((a, b) => a.at - b.at || b.length - a.length)[0]?.cue;
  return cue === 'free' && NEGATION.test(words) ? 'away' : cue;
}

/** What a clause says of its time, from the words on either side of that. */
export function cueAround(before: string, after: string, isColleague: boolean): Cue | undefined {
  if (SUITS.test(after) && !/\b(?:no|not|nothing|neither|after|before|until)\b[^,]*$/i.test(before)) return 'free';
  const cue = cueIn(before, true);
  // A speaker who flies home leaves, and a colleague returns.
  if (cue === 'leaves' && isColleague && HOMEWARD.test(before)) return 'arrives';
  // "My nanny is away on Tuesday, so I can't come."
  if (cue === 'none' && /^,? (?:so|and) I\b/.test(after)) return cueIn(after, false) ?? cue;
  return cue ?? cueIn(after, false) ?? (isColleague && ELSEWHERE.test(before) ? 'away' : undefined);
}
