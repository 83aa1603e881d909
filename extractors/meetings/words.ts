import { anyOf, phrasePattern } from '../patterns.ts';

/** What people call a meeting. */
// biome-ignore format: word lists
export const GATHERINGS = ['meeting', 'call', 'chat', 'catch[- ]?up', 'sync', 'session', 'workshop', 'review', 'retro(?:spective)?', '1:1', '1-1', 'one[- ](?:on|to)[- ]one', 'check-?in', 'stand-?up', 'kick-?off', 'demo', 'interview', 'rehearsal', 'walk-?through', 'briefing', 'debrief', 'training', 'lunch', 'dinner', 'coffee', 'breakfast', 'visit', 'appointment', 'presentation', 'huddle', 'offsite', 'all-hands', 'post-?mortem', 'planning'];

// biome-ignore format: word lists
const WORDS = {
  stretch: ['time', 'slot', 'hours?', 'minutes', 'mins', 'invit(?:e|ation)'],
  arranging: ['find', 'set up', 'schedule', 'arrange', 'organi[sz]e', 'book', 'grab', 'block(?: out| off)?', 'hold', 'put', 'move', 'push', 'reschedule', 'cancel', 'pencil in', '(?:hop|jump|get) on', 'spare'],
  attending: ['meet', 'come', 'join', 'attend', 'do', 'make', 'take', 'have', 'see', 'talk', 'speak', 'discuss', 'call', 'visit', 'stop', 'drop', 'swing', 'pop', 'sit', 'walk', 'go', 'get', 'shift', 'bring', 'postpone', 'change', 'switch', 'bump', 'skip', 'scrap', 'start', 'suggest', 'propose', 'pick', 'choose', 'count', 'be', 'call off', 'delay', 'rearrange', 'rebook', 'swap', 'give (?:me|us|you) (?:\\S+ ){1,2}(?:minutes|mins|hour)', 'catch', 'sync', 'chat', 'plan', 'invite', 'reserve', 'host', 'fix (?:a|up)', 'set (?:a|aside|something)', 'carve', 'touch', 'connect'],
  logistics: ['(?:some|few|what|which|any|other|good|convenient|suitable|possible|of|a|the best|these|those) (?:\\w+ )?(?:times?|slots?|days?|dates?)', 'suits?', 'works? (?:best |better )?(?:for|with|(?:on|at) your (?:end|side))', '(?:that|this|what|which|either|any|one|those|these|it|\\w+day|tomorrow|\\w+) (?:would |will |might |still )?works?(?= best| better|\\W*$)', 'availab\\w+', "(?:you(?:'re| are)?|be) (?:free|around|in town)", 'convenient', '(?:your|my|the) (?:calendar|diary|schedule)', '(?:an?|the|calendar|meeting|teams|zoom) (?:invite|invitation|link|dial-in)', 'room', 'make it', 'when (?:is|would be|are you|you|can)', '(?:which|what)(?:ever)? (?:one )?(?:do |would )?you prefer', '(?:good|ok|okay|fine|better|best) (?:for|with) you', 'how (?:about|does|is)', 'what about', 'are you (?:in|up for|interested)', 'can you (?:do|come|join|attend)', 'pick one', 'set (?:it |this |that |one |something )?up(?=\\W*$)', 'which (?:\\w+ ){0,2}(?:is|would be) (?:best|better|easiest)'],
};

/** Words that call for a meeting, or for one to be moved or called off. */
export const PROPOSES_MEETING = phrasePattern([
  "(?:let's|lets|let us|(?:can|could|shall|should) we)(?: \\w+)? (?:meet|talk|chat|speak|discuss|sync|regroup|connect|touch base|catch up|sit down|get together|go (?:over|through))",
  `(?:(?:let's|lets|let us|(?:can|could|shall|should) we) (?:also |then )?(?:have|take|do|get|${anyOf(WORDS.arranging)})|${anyOf(WORDS.arranging)}) (?:[\\w'-]+ ){0,4}${anyOf([...GATHERINGS, ...WORDS.stretch])}`,
  'meet',
  'get together',
]);

const WHICH_MEETING = String.raw`(?:the|our|my|your|this|that|next|\w+['’]s) (?:[\w:'’-]+ ){0,3}${anyOf(GATHERINGS)}`;
/** "Move the review back", "push our call to": a time has yet to follow. */
export const MOVES_MEETING = new RegExp(
  String.raw`\b(?:(?:move|push|shift|bump|postpone|delay|reschedule|bring|pull|put) ${WHICH_MEETING} (?:back|forward|out|up|by)(?: by| to)?|(?:move|push|shift|bump|postpone|delay|reschedule)(?: back)? ${WHICH_MEETING}(?: to| until| from| by)?) (?:the )?`,
  'i',
);

/** "Can we skip our 1:1?", "take it off the calendar". */
export const CANCELS_MEETING = new RegExp(
  String.raw`(?:^|[,;] |\b(?:please|let['’]?s|(?:can|could|shall) (?:we|you)|(?:have|need|like) to|so|and) )(?:just )?(?:(?:cancel|skip|scrap|call off) ${WHICH_MEETING}(?= (?:on|at|for|this|that|next|today|tomorrow|with)\b|\W*$)|(?:take|drop|remove|delete) (?:it|this|that|${WHICH_MEETING}) (?:off|from|out of) (?:the|our|my|your) (?:calendars?|diary|diaries))`,
  'i',
);

const BOOKS =
  /^(?:book|reserve|arrange|organi[sz]e|set up|find|grab|get|bring) (?:me |us )?(?:the|an?|some|our) (.+?)(?= (?:for|to|at|on|in|with|by|before)\b|\W*$)/i;
const MAKES_A_MEETING = phrasePattern([
  ...[...GATHERINGS, ...WORDS.stretch].map((word) => `${word}s?`),
  ...[
    '\\w*room',
    'day',
    'date',
    'team',
    'group',
    '\\w+ of us',
    'together',
    'discussion',
    'conference',
    'mtg',
    'follow-?up',
    'bite',
    'drink',
    'beer',
    '\\d+',
  ],
]);

/** "Book the projector for the workshop" books no meeting. */
export function booksAThing(order: string): boolean {
  const thing = BOOKS.exec(order)?.[1];
  return thing !== undefined && !MAKES_A_MEETING.test(thing);
}

export const GATHERING = phrasePattern([...GATHERINGS, ...WORDS.stretch]);
export const MEETING_VERB = new RegExp(`^${anyOf([...WORDS.arranging, ...WORDS.attending])}\\b`, 'i');
export const LOGISTICS = phrasePattern(WORDS.logistics);
