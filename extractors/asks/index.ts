import { type Board, defineExtractor } from '../../core/extractor.ts';
import { isMe } from '../../core/person.ts';
import type { Proposal } from '../../core/task.ts';
import type { AskContents } from '../../core/task-contents.ts';
import { calibrate } from '../model/calibration.ts';
import { audienceOf } from '../people/audience.ts';
import { bySentence, masked } from '../people/masking.ts';
import { shortName } from '../people/names.ts';
import type { Ask, Line } from './ask.ts';
import { describe } from './description.ts';
import { asksIn, FAINTEST, LIKELY, meetingChance, type Setting } from './find-asks.ts';
import { withListsOpened } from './lists.ts';
import { merged } from './merging.ts';
import { withNearbyDeadlines } from './nearby-deadlines.ts';
import { topicOf } from './referents.ts';

const NEEDS = ['part', 'category', 'sentence', 'act', 'time', 'person', 'addressee'] as const;
type AskBoard = Board<(typeof NEEDS)[number]>;

const MOST_NAMED = 3;

function linesOf({ sentence, act, time, person, addressee }: AskBoard): Line[] {
  const actsIn = bySentence(act, (one) => one.sentence);
  const timesIn = bySentence(time, ({ span }) => span.sentence);
  const peopleIn = bySentence(person, ({ span }) => span.sentence);
  const addresseeOf = bySentence(addressee, (one) => one.sentence);
  return sentence.map(({ text, paragraph, listItem }, index) => ({
    index,
    text,
    paragraph,
    listItem,
    blanked: masked(
      text,
      peopleIn(index).map(({ span }) => span),
    ),
    acts: Object.fromEntries(actsIn(index).map((one) => [one.act, one.confidence])),
    times: timesIn(index),
    people: peopleIn(index),
    addressee: addresseeOf(index)[0] ?? { emails: [], confidence: 1 },
  }));
}

/** "Ann", "Ann and Bo", "Ann and 4 others". */
function namesOf(emails: string[], { message, context, sentence }: AskBoard): string {
  const everyone = [message.from, ...message.to, ...message.cc, ...context.people];
  const text = sentence.map((one) => one.text).join(' ');
  const names = emails
    .slice(0, MOST_NAMED)
    .map((email) => shortName(everyone.find((one) => one.email === email && one.name) ?? { email }, text));
  if (emails.length > MOST_NAMED) return `${names[0]} and ${emails.length - 1} others`;
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : (names[0] ?? 'the recipient');
}

const domainOf = (email: string): string | undefined => email.split('@')[1];

/** Whose task an ask makes, who the other party is, and how sure that is. */
function roleOf({ act, addressee, wording }: Ask, board: AskBoard): { type: string; others: string[]; sure: number } {
  const { message, context } = board;
  const author = message.from.email;
  const readers = audienceOf(message, context)(undefined);
  const forAuthor = addressee.emails.length === 1 && addressee.emails[0] === author;
  if (context.own) {
    const asked = addressee.emails.filter((email) => !isMe(context.me, email));
    if (asked.length === 0 && readers.emails.length === 0 && message.to.length > 0)
      return { type: 'request', others: [author], sure: 1 };
    const type = act === 'promise' || forAuthor ? 'commitment' : 'waiting';
    return { type, others: asked.length > 0 ? asked : readers.emails, sure: addressee.confidence };
  }
  if (act !== 'promise')
    return { type: act === 'correction' ? 'record-update' : 'request', others: [author], sure: addressee.confidence };
  // Nobody waits for a system's "we will", nor much for what was not promised to them.
  const automated = board.category.some(({ category, confidence }) => category === 'automated' && confidence >= LIKELY);
  const toUser = /\byour?\b/i.test(wording.words) || addressee.emails.length === 1;
  const sure = (forAuthor ? readers : addressee).confidence * (toUser ? 1 : 0.7);
  return { type: 'waiting', others: [author], sure: automated ? sure * 0.3 : sure };
}

function toProposal(ask: Ask, lines: Line[], topic: string | undefined, board: AskBoard): Proposal {
  const { me, own } = board.context;
  const { type, others, sure } = roleOf(ask, board);
  const [originator = ''] = others;
  const { form, condition } = ask.wording;
  const wantsAnswer = form === 'question' || (ask.act === 'question' && form !== 'order');
  const contents: AskContents = {
    wants: wantsAnswer ? 'question' : 'action',
    ...(condition && { condition }),
    ...(type === 'waiting' && { asked: others }),
  };
  const outside = domainOf(originator) !== domainOf(me.email);
  const scene = {
    lines,
    topic,
    other: namesOf(others, board),
    outside,
    own: own && type !== 'request',
    mine: type !== 'waiting',
  };
  return {
    type,
    description: describe(ask, scene),
    confidence: calibrate(ask.chance) * sure,
    due: null,
    assumed: [],
    ...ask.deadline,
    originator,
    evidence: [...new Set(ask.evidence)].sort((a, b) => a.index - b.index).map(({ text }) => text),
    contents,
  };
}

/** Proposes requests, record updates, commitments and things to wait for: one for each ask or promise. */
export const asks = defineExtractor({
  name: 'asks',
  needs: NEEDS,
  gives: ['proposal'],
  read(board) {
    const { message, context } = board;
    const lines = linesOf(board);
    const setting: Setting = {
      sentAt: message.sentAt,
      aboutMeeting: lines.some((line) => meetingChance(line) >= LIKELY),
      calling: (people) => audienceOf(message, context)({ who: 'named', manner: 'vocative', people }),
    };
    const found = withListsOpened(
      lines.flatMap((line) => asksIn(line, setting)),
      lines,
      message.sentAt,
    );
    const whole = withNearbyDeadlines(merged(found.filter(({ chance }) => chance >= FAINTEST)), lines, message.sentAt);
    const topic = whole.length > 0 ? topicOf(message, board.part) : undefined;
    const proposals = whole.map((ask) => toProposal(ask, lines, topic, board));
    return { proposal: proposals.filter(({ confidence }) => confidence >= FAINTEST) };
  },
});
