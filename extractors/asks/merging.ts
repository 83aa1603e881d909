import { type Ask, LIKELY } from './ask.ts';
import { matterOfAsk, overlap } from './substance.ts';

const WORTH_JOINING = 0.3;
const ASIDE = 0.3;
const NEAR = 2;
const MOST_QUESTIONS = 3;
const CONTINUES =
  /^(?:or|if (?:so|not|yes|no)|i mean|in other words|that is|specifically|in particular|otherwise|and if|for (?:example|instance))\b/i;
const REFERS_BACK =
  /^\S+(?: (?:and|or) \w+)?(?: (?:me|us|you|a look))?(?: (?:at|on|to|with|for|over))? (?:it|them|this|that|these|one)\b(?! (?!to|by|in|on|for|back|and|or|as|before|over|out|up|off|today|tomorrow)\w)/i;
const ASKS_FOR_REPLY =
  /^(?:let (?:me|us) know|tell (?:me|us)|get back|advise|reply|respond|confirm|(?:return|send) your (?:response|reply)|(?:send|give) (?:me |us )?(?:your |any )+(?:comments|thoughts|feedback|changes|edits|views?))/i;
const ASKS_FOR_READING = /^(?:review|read|look|(?:take|have) a (?:\w+ )?look|check|go (?:over|through))\b/i;
const ABOUT_THE_SAME = /\b(?:[Ii]t|[Tt]hat(?! (?:the|we|you|I)\b)|[Tt]hey|them|[Hh]e|[Ss]he|him|[Tt]hose)\b/;
const WILL_DO = /^do\W*$/;
const FORM_RANK = { order: 3, hint: 2, question: 2, remark: 1 };

const verbOf = ({ wording }: Ask): string | undefined => wording.words.toLowerCase().split(' ')[0];

/** Does the later only repeat, press or round off the earlier? */
function isSameAsk(earlier: Ask, later: Ask): boolean {
  const distance = later.line.index - Math.max(...earlier.evidence.map(({ index }) => index));
  const [first, second] = [earlier.wording, later.wording];
  if ((earlier.act === 'promise') !== (later.act === 'promise')) return false;
  if (String(earlier.addressee.emails) !== String(later.addressee.emails)) return false;
  if (earlier.line === later.line || later.line.listItem) return false;
  const [matter, laterMatter] = [matterOfAsk(earlier), matterOfAsk(later)];
  const bothOrders = first.form === 'order' && second.form === 'order';
  const twoDeeds = bothOrders && verbOf(earlier) !== verbOf(later) && !ASKS_FOR_REPLY.test(second.words);
  const twoDates = earlier.deadline && later.deadline && earlier.deadline.due !== later.deadline.due;
  if (twoDates && later.act !== 'chase') return false;
  if (laterMatter.size === 0 && !(twoDeeds && distance > NEAR)) return true;
  if (overlap(matter, laterMatter) >= (bothOrders ? 1 : 0.6) && !twoDeeds) return true;
  if (verbOf(earlier) === verbOf(later) && REFERS_BACK.test(second.words)) return true;
  if (distance > NEAR) return false;
  if (later.act === 'chase' && second.form === 'question' && ABOUT_THE_SAME.test(second.words)) return true;
  if (matter.size === 0 && (first.form !== 'order' || WILL_DO.test(first.words) || ASKS_FOR_REPLY.test(first.words)))
    return true;
  if (ASKS_FOR_READING.test(first.words) && ASKS_FOR_REPLY.test(second.words)) return true;
  if (earlier.line.paragraph !== later.line.paragraph) return false;
  if (/\balso\b|^(?:separately|another)/i.test(later.line.text)) return false;
  if (CONTINUES.test(later.line.text) || (REFERS_BACK.test(second.words) && !twoDeeds)) return true;
  const linked = overlap(matter, laterMatter) > 0 || laterMatter.size <= 2 || ABOUT_THE_SAME.test(second.words);
  if (first.form === 'remark' || second.form === 'remark')
    return linked || earlier.act === 'chase' || later.act === 'chase';
  return (
    first.form === 'question' &&
    second.form === 'question' &&
    (laterMatter.size <= 1 || ABOUT_THE_SAME.test(second.words))
  );
}

/** How well an ask's words would stand for the task. */
const worth = (ask: Ask): number => {
  const saysWhat =
    matterOfAsk(ask).size > 0 ||
    (ask.wording.form === 'order' && !ASKS_FOR_REPLY.test(ask.wording.words) && !WILL_DO.test(ask.wording.words));
  const isAside = ask.wording.form === 'remark' && ask.act !== 'correction';
  return (saysWhat && !isAside ? 4 : 0) + FORM_RANK[ask.wording.form];
};

function joined(earlier: Ask, later: Ask): Ask {
  const rounds =
    ASKS_FOR_REPLY.test(later.wording.words) && earlier.wording.form !== 'remark' && matterOfAsk(earlier).size > 0;
  const [best, other] = worth(later) > worth(earlier) && !rounds ? [later, earlier] : [earlier, later];
  return {
    ...best,
    act: other.act === 'correction' ? other.act : best.act,
    chance: Math.max(earlier.chance, later.chance),
    wording: ASKS_FOR_REPLY.test(other.wording.words)
      ? best.wording
      : { condition: other.wording.condition, ...best.wording },
    evidence: [...earlier.evidence, ...later.evidence],
    deadline: later.deadline ?? earlier.deadline,
  };
}

/** A questionnaire is answered at one sitting. */
function withQuestionsGathered(asks: Ask[]): Ask[] {
  const likely = asks.filter(({ wording, chance }) => wording.form === 'question' && chance >= LIKELY);
  const [first] = likely;
  const questions = likely.filter(({ addressee }) => String(addressee.emails) === String(first?.addressee.emails));
  if (!first || questions.length <= MOST_QUESTIONS) return asks;
  const all: Ask = {
    ...questions.reduce(joined),
    act: 'question',
    wording: { form: 'hint', words: `answer my ${questions.length} questions` },
  };
  return asks.flatMap((ask) => (ask === first ? [all] : questions.includes(ask) ? [] : [ask]));
}

/** Beside a plainly worded ask, a mere remark is mostly its reason. */
function withAsidesQuieted(asks: Ask[]): Ask[] {
  const isAside = ({ wording, act, line }: Ask): boolean =>
    wording.form === 'remark' && act !== 'correction' && act !== 'promise' && !line.listItem;
  const hasPlainAsk = asks.some(
    (ask) => ask.wording.form !== 'remark' && ask.act !== 'promise' && ask.chance >= LIKELY,
  );
  return asks.map((ask) => (hasPlainAsk && isAside(ask) ? { ...ask, chance: ask.chance * ASIDE } : ask));
}

/** One ask for each thing asked, however many sentences it took. Faint ones stay apart, so as not to colour the rest. */
export function merged(asks: Ask[]): Ask[] {
  const result: Ask[] = [];
  for (const ask of asks) {
    const at =
      ask.chance < WORTH_JOINING
        ? -1
        : result.findLastIndex((earlier) => earlier.chance >= WORTH_JOINING && isSameAsk(earlier, ask));
    const earlier = result[at];
    if (earlier) result[at] = joined(earlier, ask);
    else result.push(ask);
  }
  return withAsidesQuieted(withQuestionsGathered(result));
}
