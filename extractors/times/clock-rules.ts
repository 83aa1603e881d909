import { type ClockTime, type DayPart, type Rule, rule, type Slots } from './piece.ts';
import { NAMES_A_NUMBER, NO_NOUN_FOLLOWS, NUMBER, numberIn, oneOf, SMALL_NUMBER, TWO_FIGURE_NUMBER } from './words.ts';

const HOUR = oneOf(String.raw`\d{1,2}`, SMALL_NUMBER);
const MERIDIEM = String.raw`(?:(?:[ .]|\. )?([ap]) ?\.? ?m(?![a-z])(?:(?<=\. ?m) ?\.)?|([ap])(?![a-z]))`;
const OCLOCK = "( ?o'? ?clock|-?ish| sharp)";
const COUNTS_SOMETHING =
  /^ ?(?:percent|per\b|million|billion|dollars|euros|pounds|[a-z]+s\b(?<!works|suits|sounds|is|was|this|as|does|thanks|onwards|hrs|hours|tues|thurs|weds|perhaps|unless))/;

/** In "the afternoon one" and "the Tuesday one", "one" is a pronoun. */
const PICKS_ONE =
  /\b(?:the|that|this|which|either|an?)(?: (?!(?:at|by|to|from|and|or|till?|until|around|about|after|before|between|say|for) )\S+){0,2} $/;

const hours = (from: number, until: number): DayPart => ({ from: from * 60, until: until * 60 });
const PARTS: Record<string, DayPart> = {
  morning: hours(8, 12),
  afternoon: hours(12, 17),
  evening: hours(17, 21),
  night: hours(20, 24),
};
const CLOSE_OF_BUSINESS: ClockTime = { hour: 17, minute: 0, settled: true, closeOfBusiness: true };
const PART = oneOf(Object.keys(PARTS));

function partOf(name: string, half: string | undefined): DayPart {
  const { from, until } = PARTS[name] ?? hours(9, 17);
  if (half === 'early') return { from, until: from + 120 };
  if (half === 'mid') return { from: (from + until) / 2 - 60, until: (from + until) / 2 + 60 };
  return { from: half ? until - 120 : from, until };
}

function clock(hourWords: string, minute: number, meridiem?: string, more?: Partial<ClockTime>): Slots | null {
  const hour = numberIn(hourWords);
  if (hour > 24 || minute >= 60) return null;
  if (meridiem && hour <= 12)
    return { clock: { hour: (hour % 12) + (meridiem === 'p' ? 12 : 0), minute, settled: true } };
  return { clock: { hour, minute, settled: hour > 12 || hourWords.startsWith('0'), ...more } };
}

/** Times of day: "3pm", "half past two", "COB", "tomorrow morning". */
export const CLOCK_RULES: Rule[] = [
  rule(
    String.raw`(\d{1,2})([:.h])(\d\d)(?::(\d\d))?(?![:.]\d)(?:${MERIDIEM}|${OCLOCK}| ?(hrs|h)\b)?`,
    ([, hour = '', mark, minute, second, half, letter, marked, military], { after, before }) => {
      const meridiem = half ?? letter;
      const bare = mark === '.' && !meridiem && !marked && !military;
      if (bare && (Number(minute) % 5 > 0 || COUNTS_SOMETHING.test(after))) return null;
      if (!meridiem && (/^ (?:ratio|scale|odds)/.test(after) || /\b(?:ratio|scale)(?: of| is)? $/.test(before)))
        return null;
      return clock(hour, Number(minute) + Number(second ?? 0) / 60, meridiem, { bare });
    },
  ),
  rule(
    String.raw`(\d{1,2}?)(?:(?: (?=[1-5][35-9]|[2-5]0|0\d))?(\d\d))?${OCLOCK}?${MERIDIEM}`,
    ([, hour = '', minute, , half, letter], { before }) =>
      Number(hour) > 12 || (letter && !/(?:\b(?:at|by|to|from|and|until)|[-–]) ?$/.test(before))
        ? null
        : clock(hour, Number(minute ?? 0), half ?? letter),
  ),
  rule(
    `(${HOUR})(?:[ -](?:oh?[ -](${SMALL_NUMBER})|(${TWO_FIGURE_NUMBER})))?(?:${OCLOCK}?${MERIDIEM}(?<![a-z][ap]|\\d[ap])|${OCLOCK}|${NO_NOUN_FOLLOWS})`,
    ([, hour = '', few, many, , half, , marked], { before }) => {
      if (!half && !marked && NAMES_A_NUMBER.test(before)) return null;
      if (!half && !marked && hour === 'one' && PICKS_ONE.test(before)) return null;
      if (numberIn(hour) > 24 && numberIn(hour) <= 31)
        return { clock: { hour: numberIn(hour), minute: 0, bare: true } };
      return clock(hour, numberIn(few ?? many ?? '0'), half, {
        bare: !half && !marked && !(many && /^[a-z]/.test(hour)),
      });
    },
  ),
  rule(
    String.raw`([01]\d|2[0-3])([0-5][05])(?:( ?h(?:rs|ours)?)|${NO_NOUN_FOLLOWS})`,
    ([, hour = '', minute, marked], { before, after }) => {
      const couldBeYear = /^(?:19|20)$/.test(hour);
      const inRange = /\b\d{4} ?(?:-|–|to|and) ?$/.test(before) || /^ ?[-–] ?[0-2]\d[0-5][05]\b/.test(after);
      const led = /\bat $/.test(before)
        ? marked || !couldBeYear
        : (inRange || /\b(?:between|from) $/.test(before)) && !couldBeYear;
      return led || (marked && hour.startsWith('0'))
        ? clock(hour, Number(minute), undefined, { bare: !hour.startsWith('0'), settled: undefined })
        : null;
    },
  ),
  rule(
    String.raw`(?:(?:a )?(quarter)|(half)|(\d{1,2}|${NUMBER})( min(?:ute)?s?)?) (past|after|to|till?|before|of(?<=quarter of)) (${HOUR}|noon|midday|midnight)${OCLOCK}?${MERIDIEM}?`,
    ([, quarter, half, count = '', unit, side = '', named = '', , meridiem], { before, after }) => {
      // "Ten to twelve" is far more often a range.
      const isClock =
        side === 'past' ||
        (unit && side === 'to') ||
        (unit && /\bat $/.test(before)) ||
        (/\b(?:at|it'?s|is) $/.test(before) && /^(?:five|ten|twenty|2[05])/.test(count));
      if ((count && !isClock) || COUNTS_SOMETHING.test(after)) return null;
      const hour = named.replace(/noon|midday/, '12').replace('midnight', '24');
      const minutes = quarter ? 15 : half ? 30 : numberIn(count);
      return side === 'past' || side === 'after'
        ? clock(hour, minutes, meridiem)
        : minutes < 60
          ? clock(hour, -minutes, meridiem)
          : null;
    },
  ),
  rule(`(?:oh |zero )?(${NUMBER}) hundred hours`, ([, hour = ''], { before }) =>
    /\b(?:at|by) $/.test(before) ? clock(hour, 0, undefined, { settled: true }) : null,
  ),
  rule(`(?<=\\b(?:at|by|around|say) )half (${HOUR})${NO_NOUN_FOLLOWS}`, ([, hour = '']) => clock(hour, 30)),
  rule("(?:(?:12(?::00)?|twelve)(?: o'clock)? ?)?(?:noon(?:ish)?|mid[ -]?day|(mid[ -]?night))", ([, midnight]) => ({
    clock: { hour: midnight ? 24 : 12, minute: 0, settled: true },
  })),
  rule(
    "eod|cob|eob|cop(?<=by cop)|(?:the )?(?:end|close) of (?:the )?(?:(?:business|work(?:ing)?) ?day|business|day|play)|day'?s end",
    (_, { before, written }) =>
      /^at the end of the day$/i.test(before.slice(-3) + written) ||
      (written === 'cob' && !/\b(?:by|before|day|tomorrow) $/.test(before))
        ? null
        : { clock: CLOSE_OF_BUSINESS },
  ),
  rule('first thing|start of (?:business|play|(?:the )?day)', (_, { before }) =>
    /\bthe $/.test(before) ? null : { clock: { hour: 9, minute: 0, settled: true } },
  ),
  rule(
    `(?:(this|last|next) |the )?(?:(early|mid|late|later)(?:[ -]| in the | this ))?(${PART})(s|[ -]?time)?`,
    ([, which, half, name = '', plural], { before, after, today, written }) => {
      const greets =
        /\b(?:good|great|nice|lovely) $/.test(before) ||
        (before === '' && !which && !plural && /^(?:[,!.]|$| all| team| everyone| \w+[,!])/.test(after));
      if (greets || (!which && /^-(?!(?:after)?noon|evening|night)[a-z]/.test(after))) return null;
      const isToday = which || /\bthis\b/i.test(written);
      return {
        part: partOf(name, half),
        ...(isToday && { day: today - Number(which === 'last') + Number(which === 'next') }),
        ...((plural === 's' || /\b(?:every|each|any) $/.test(before)) && { recurs: true }),
      };
    },
  ),
  rule('(?:the )?end of (today|tomorrow)', ([, name], { today }) => ({
    day: today + Number(name === 'tomorrow'),
    clock: CLOSE_OF_BUSINESS,
  })),
  rule('(?<=\\b(?:at|by|from|until) )(1[3-9]|2[0-3])h', ([, hour = '']) => clock(hour, 0)),
  rule('toni(?:ght|te)', (_, { today }) => ({ day: today, part: partOf('night', undefined) })),
  rule('(?<=(?:day|tomorrow|mon|tues?|wed|thu|thurs?|fri|in the) )([ap])\\.?m', ([, half]) => ({
    part: partOf(half === 'a' ? 'morning' : 'afternoon', undefined),
  })),
  rule('lunch ?time|(?<=\\b(?:over|during|at|around|before|after|by|until) )lunch', () => ({ part: hours(12, 13) })),
  rule('(?:dinner|supper) ?time', () => ({ part: hours(18, 20) })),
  rule('breakfast ?time|(?<=\\b(?:over|during|at|before|after) )breakfast', () => ({ part: hours(8, 9) })),
  rule('(early|late) in the day', ([, half]) => ({ part: partOf(half === 'early' ? 'morning' : 'afternoon', half) })),
  rule('(?:the )?day ?time|(?:business|office|working) hours', () => ({ part: hours(9, 17) })),
  rule('(?<=\\b(?:between|from|and|to|until|till) )now', () => ({ fromNow: 0 })),
];
