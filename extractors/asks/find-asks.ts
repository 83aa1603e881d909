import type { Instant } from '../../core/time/instant.ts';
import type { Addressee, Line } from '../lines.ts';
import { PROPOSES_MEETING } from '../meetings/words.ts';
import { deadlineIn } from '../times/due.ts';
import { type Ask, FAINTEST, LIKELY } from './ask.ts';
import {
  ASKING_ACTS,
  askChance,
  chanceOfAsk,
  chanceOfPromise,
  inLongText,
  meetingChance,
  namesItsOwner,
} from './chances.ts';
import { type AskClause, clausesOf } from './clauses.ts';
import { servesMeeting } from './meeting-talk.ts';
import { SETS_DEADLINE } from './nearby-deadlines.ts';
import { type Opening, openingIn } from './openings.ts';
import { isOrder, orderOf, sliceOf, type Wording, wordingOf } from './wording.ts';

export interface Setting {
  sentAt: Instant | null;
  /** The mail proposes, moves or cancels a meeting. */
  aboutMeeting: boolean;
  /** The mail is far longer than one that is written to ask for something. */
  long: boolean;
  /** Whom a clause speaks to when it opens with a name of its own. */
  calling(people: Line['people']): Addressee;
}

const askingAct = ({ acts }: Line): Ask['act'] =>
  (acts.correction ?? 0) >= LIKELY
    ? 'correction'
    : ASKING_ACTS.reduce((best, act) => ((acts[act] ?? 0) > (acts[best] ?? 0) ? act : best), 'request');

/** The people named at the head of each clause, when a sentence turns from one to another. */
function ownersOf(line: Line, clauses: AskClause[]): Line['people'][] {
  let current: Line['people'] = [];
  const owners = clauses.map(({ from, to }) => {
    const verb = from + (openingIn(line.blanked.slice(from, to))?.verb ?? 0);
    const named = line.people.filter(({ span }) => span.from >= from && span.to <= verb);
    if (named.length > 0) current = named;
    return current;
  });
  return new Set(owners).size > 1 ? owners : [];
}

/**
 * The deadline in the ask's own words or, as in "The form is due on Friday, so please sign it", in what leads up to them.
 * The dates in a question are mostly its subject, so there only a `stated` limit counts.
 */
function deadlineOf(
  line: Line,
  { from, to }: AskClause,
  start: number,
  stated: boolean,
  sentAt: Instant | null,
): Ask['deadline'] {
  const { text } = line;
  const isLimit = ({ deadline, span }: Line['times'][number]): boolean =>
    deadline || SETS_DEADLINE.test(text.slice(from, span.from));
  const times = line.times.filter((time) => time.span.from < to && (!stated || isLimit(time)));
  const own = deadlineIn({ text, from: start, to }, times, sentAt);
  return own ?? (SETS_DEADLINE.test(text.slice(from, start)) ? deadlineIn({ text, from, to }, times, sentAt) : null);
}

/** A sentence that is not cut in two can still do both: "If you need the deck, I'll send it, but which version?" */
function kindsOf(line: Line, clause: AskClause, alone: boolean): Opening['kind'][] {
  const [asking, promising] = [askChance(line), line.acts.promise ?? 0];
  if (!alone && clause.kind) return [clause.kind];
  if (clause.kind === 'ask' && namesItsOwner(line)) return ['ask'];
  if (Math.min(asking, promising) >= LIKELY && clause.kind !== 'ask') return ['ask', 'promise'];
  return [promising > asking ? 'promise' : 'ask'];
}

function wordingOfClause(line: Line, clauses: AskClause[], index: number, kind: Opening['kind']): Wording {
  const { from = 0, to, borrows } = clauses[index] ?? {};
  const stretch = sliceOf(line, from, to);
  if (!borrows) return wordingOf(stretch, kind);
  if (borrows === 'opening') return orderOf(stretch.text);
  const verb = /^\S+(?: (?:me|us|you)\b)?/.exec(wordingOfClause(line, clauses, index - 1, kind).words)?.[0];
  return orderOf(`${verb} ${stretch.text}`);
}

const PREPARES = /^(?:check|talk|speak|confer|look into|dig into|ask|find out)\b/i;

/** In "I'll check with the depot and send you the count", only the count is promised. */
function onlyPrepares({ blanked }: Line, { from, to, kind }: AskClause, next: AskClause | undefined): boolean {
  const words = blanked.slice(from, to);
  return kind === 'promise' && next?.kind === 'promise' && PREPARES.test(words.slice(openingIn(words)?.verb));
}

/** The asks and promises of one sentence. */
export function asksIn(line: Line, setting: Setting): Ask[] {
  const promising = line.acts.promise ?? 0;
  if (Math.max(askChance(line), promising, meetingChance(line)) < FAINTEST && !line.listItem) return [];
  const clauses = clausesOf(line.blanked);
  const alone = clauses.length === 1;
  const owners = alone ? [] : ownersOf(line, clauses);
  return clauses.flatMap((clause, index): Ask[] => {
    const stretch = sliceOf(line, clause.from, clause.to);
    if (servesMeeting(line, stretch.text, alone, setting.aboutMeeting)) return [];
    if (onlyPrepares(line, clause, clauses[index + 1])) return [];
    const start = clause.from + (openingIn(stretch.blanked)?.from ?? 0);
    const owner = owners[index];
    return kindsOf(line, clause, alone).map((kind) => {
      const wording = wordingOfClause(line, clauses, index, kind);
      // The model reads whole sentences, and may put one down to the meeting that is only its last clause.
      const besideMeeting =
        !alone &&
        wording.form === 'order' &&
        !(clause.borrows && PROPOSES_MEETING.test(line.text.slice(0, clause.from)));
      const atLeast = besideMeeting ? meetingChance(line) : 0;
      return {
        act: kind === 'promise' ? 'promise' : askingAct(line),
        chance:
          kind === 'promise'
            ? chanceOfPromise(line, stretch.blanked, wording)
            : chanceOfAsk(line, stretch.blanked, wording, atLeast) * (setting.long ? inLongText(line) : 1),
        wording,
        line,
        evidence: [line],
        deadline: deadlineOf(line, clause, start, kind === 'ask' && !isOrder(wording), setting.sentAt),
        addressee: owner?.length ? setting.calling(owner) : line.addressee,
        lead: line.text.slice(0, start),
      };
    });
  });
}
