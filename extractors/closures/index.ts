import { defineExtractor } from '../../core/extractor.ts';
import type { Room } from '../../core/reading.ts';
import { type Closure, PLAN } from '../../core/replan.ts';
import { DAY, type Instant, later } from '../../core/time/instant.ts';
import type { TimeMention } from '../../core/time/mention.ts';
import type { Span } from '../../core/time/spans.ts';
import { listed } from '../../core/wording.ts';
import { linesOf } from '../lines.ts';

const CLOSING =
  /\b(?:clos(?:ed|es|ing|ure)|(?:will|to|must) close|shut(?:s|ting|down)?|unavailable|unusable|inaccessible|off[- ]limits|out of (?:action|use|service|bounds|order|commission)|(?:not|no longer|won't|isn't|aren't) (?:be )?(?:available|usable|accessible|open)|(?:cannot|can't|may not|must not) (?:be )?used?|no access|evacuated|sealed off|cordoned off|(?:lost|lose|losing) (?:the use of|access to))\b/i;
const DOUBT =
  /\?|\b(?:if|unless|whether|might|in case|(?:may|could) (?:be|have|need|close)|(?:not|won't|isn't|aren't|no longer) (?:be |going to )?(?:clos|shut)\w*|reopened|(?:was|were) (?:closed|shut)|called off|postponed|cancell?ed)\b/i;
const SPARED = /\b(?:unaffected|not affected|(?:remains?|stays?|is|are|still) (?:open|available)|instead|as usual)\b/i;
/** Something in a building that can close while its rooms stay open. */
const PART =
  /\b(?:car park|parking|garage|lifts?|elevators?|entrance|doors?|gate|stairs?|stairwell|canteen|caf[eé]\w*|kitchen|toilets?|restrooms?|gym|reception|road|terrace)\b/i;
/** Where something else closes, as in "we closed the deal in Oak". */
const SETTING = /(?<!(?:rooms?|halls?|everything|floors?) )\b(?:in|at) (?:the )?\p{Lu}[\p{L}\d]*/gu;
const BUILDING = 'building|block|wing|hall|house|tower|annexe?|site|campus|rooms';
const CLAUSES = /;|,? \b(?:but|so|while|whereas|although|except|apart from|other than)\b/i;

/** How long rooms stay closed when the mail names no end. */
const FURTHER_NOTICE = 60 * DAY;
const CONFIDENCE = { dated: 0.93, undated: 0.8, fromOutside: 0.7 };

const literal = (name: string): string => name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
const names = (text: string, pattern: string, flags = ''): boolean =>
  new RegExp(`(?<![\\p{L}\\d])(?:${pattern})(?![\\p{L}\\d])`, `u${flags}`).test(text);

/** Named rooms are all that close, even where their building is named too. */
function placesIn(clause: string, rooms: Room[]): Pick<Closure, 'label' | 'rooms'>[] {
  const named = rooms.filter(({ name }) => name && names(clause, literal(name)));
  if (named.length > 0) return named.map(({ name, email }) => ({ label: name, rooms: [email] }));
  return [...new Set(rooms.flatMap(({ building }) => building || []))].flatMap((building) => {
    const name = literal(building);
    const isMeant =
      names(clause, `${name} (?:${BUILDING})|building ${name}`, 'i') || names(clause, `${name}(?! \\p{Lu})`);
    const label = names(building, BUILDING, 'i') ? building : `the ${building} building`;
    return isMeant
      ? { label, rooms: rooms.filter((room) => room.building === building).map(({ email }) => email) }
      : [];
  });
}

function spanOf(times: TimeMention[], text: string, sentAt: Instant): { span: Span; isDated: boolean } {
  const isOpenEnded = /\b(?:further notice|indefinitely|foreseeable|onwards?|for good|permanently)\b/i.test(text);
  const dated = times.filter(
    ({ kind, start, end }) => kind !== 'pattern' && (end ?? later(start ?? sentAt, DAY)) > sentAt,
  );
  const starts = dated.flatMap(({ start }) => start ?? []).sort();
  const ends = dated.flatMap(({ kind, start, end }) => end ?? (start && kind !== 'open' ? later(start, DAY) : []));
  const start = starts[0] ?? sentAt;
  const minutes = times.find(({ kind }) => kind === 'duration')?.minutes;
  const end = minutes && minutes >= 24 * 60 ? later(start, minutes * 60_000) : ends.sort().at(-1);
  const isDated = end !== undefined && end > start && !isOpenEnded;
  return { span: { start, end: isDated ? end : later(start, FURTHER_NOTICE) }, isDated };
}

/** Proposes a plan when mail says that known rooms, or a building of them, cannot be used. */
export const closures = defineExtractor({
  name: 'closures',
  needs: ['sentence', 'act', 'time'],
  gives: ['proposal'],
  read(board) {
    const { message, context } = board;
    if (context.rooms.length === 0 || !message.sentAt) return {};
    const lines = linesOf(board);
    const telling = lines.flatMap((line) => {
      const clauses = line.text.replaceAll('’', "'").split(CLAUSES);
      const closing = clauses.filter((one) => CLOSING.test(one) && ![DOUBT, SPARED, PART].some((bar) => bar.test(one)));
      // "It will be closed" speaks of what was named just before.
      const before = /\b(?:it|they|the (?:whole |entire )?building|(?:the|its|all) rooms)\b/i.test(closing.join(' '))
        ? [line.text, lines[line.index - 1]?.text ?? '', message.subject].filter((one) => !SPARED.test(one))
        : [];
      const [places] = [closing.join(' ').replace(SETTING, ' '), ...before]
        .map((one) => placesIn(one, context.rooms))
        .filter(({ length }) => length);
      return places ? { line, places } : [];
    });
    const [first] = telling;
    if (!first) return {};

    const sentAt = message.sentAt;
    const hasDates = ({ times }: (typeof lines)[number]): boolean =>
      times.some(({ start, end }) => (end ?? start ?? '') > sentAt);
    const found = new Map<string, Closure & { isDated: boolean }>();
    for (const { line, places } of telling) {
      const near = [line, ...lines.slice(line.index + 1, line.index + 3), ...lines.slice(0, line.index)];
      const { times, text } = /further notice/i.test(line.text) ? line : (near.find(hasDates) ?? line);
      for (const place of places)
        if (!found.get(place.label)?.isDated) found.set(place.label, { ...place, ...spanOf(times, text, sentAt) });
    }
    const all = [...found.values()];
    const isDated = all.every((closure) => closure.isDated);
    const isInside = message.from.email.split('@')[1] === context.me.email.split('@')[1];
    const proposal = {
      type: PLAN,
      description: `Move what is planned in ${listed(found.keys())}`,
      confidence: CONFIDENCE[isInside ? (isDated ? 'dated' : 'undated') : 'fromOutside'],
      due: null,
      originator: message.from.email,
      evidence: telling.map(({ line }) => line.text),
      assumed: isDated ? [] : ['closed for 60 days'],
      contents: { closures: all.map(({ label, rooms, span }) => ({ label, rooms, span })) },
    };
    return { proposal: [proposal] };
  },
});
