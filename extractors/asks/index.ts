import { type Board, defineExtractor } from '../../core/extractor.ts';
import type { Proposal } from '../../core/task.ts';
import type { AskContents } from '../../core/task-contents.ts';
import { linesOf } from '../lines.ts';
import { amendmentsIn } from '../meetings/amendments.ts';
import { calibrate } from '../model/calibration.ts';
import { audienceOf } from '../people/audience.ts';
import { type Ask, FAINTEST, LIKELY } from './ask.ts';
import { meetingChance } from './chances.ts';
import { describe, type Scene } from './description.ts';
import { asksIn, type Setting } from './find-asks.ts';
import { withListsOpened } from './lists.ts';
import { merged } from './merging.ts';
import { withNearbyDeadlines } from './nearby-deadlines.ts';
import { isAutomated, namesOf, roleOf } from './parties.ts';
import { forwardedMatter, topicOf } from './referents.ts';
import { withWaivers } from './waivers.ts';

const NEEDS = ['part', 'category', 'sentence', 'act', 'time', 'person', 'addressee'] as const;
type AskBoard = Board<(typeof NEEDS)[number]>;

/** In sentences. */
const LONG_MAIL = 30;

const domainOf = (email: string): string | undefined => email.split('@')[1];

function toProposal(ask: Ask, mail: Pick<Scene, 'lines' | 'topic' | 'forwarded' | 'alone'>, board: AskBoard): Proposal {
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
    ...mail,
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
      long: lines.filter(({ listItem }) => !listItem).length > LONG_MAIL,
      calling: (people) => audienceOf(message, context)({ who: 'named', manner: 'vocative', people }),
    };
    const amending = amendmentsIn(lines, board).map(({ line }) => line);
    const said = lines.filter((line) => !amending.includes(line)).flatMap((line) => asksIn(line, setting));
    const found = withWaivers(withListsOpened(said, lines, message.sentAt), lines, isAutomated(board));
    const whole = withNearbyDeadlines(merged(found.filter(({ chance }) => chance >= FAINTEST)), lines, message.sentAt);
    if (whole.length === 0) return {};
    const [topic, forwarded] = [topicOf(message, board.part), forwardedMatter(board.part)];
    const alone = whole.filter(({ chance }) => chance >= LIKELY).length <= 1;
    const proposals = whole.map((ask) => toProposal(ask, { lines, topic, forwarded, alone }, board));
    return { proposal: proposals.filter(({ confidence }) => confidence >= FAINTEST) };
  },
});
