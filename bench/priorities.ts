import { isOwn, type Mail } from '../core/mail.ts';
import { DAY, elapsed, type Instant, later } from '../core/time/instant.ts';
import { outsiderTest } from '../server/actions/outsiders.ts';
import { hasData, openDataFolder } from '../server/cli/data-folder.ts';
import { ownerOfData } from '../server/cli/owner.ts';
import { Sheet } from '../server/knowledge/sheet.ts';
import { World } from '../server/knowledge/world.ts';
import { type Case, casesIn, chiefAskOf, PATIENCE } from '../server/priority/cases.ts';
import { recentThreads } from '../server/priority/habits.ts';
import { type Habits, leaningTo, learnHabits } from '../server/priority/learning.ts';
import { rankOf } from '../server/priority/rank.ts';
import { standingOf } from '../server/priority/standing.ts';
import { usualLeaning } from '../server/priority/usual.ts';
import type { Benchmark, Options } from './benchmark.ts';
import { Random } from './random.ts';
import { quantile, sum } from './statistics.ts';
import { importedMailbox } from './stock.ts';

const AIM = 0.75;
const RESAMPLES = 1000;
const WEEK = 7 * DAY;

type Score = (one: Case) => number;

/** The world is blank, since what Radar knows of people was gathered from the later half too. */
async function imported(options: Options, scratch: string): Promise<{ threads: Mail[][]; world: World }> {
  const data = await importedMailbox(options, scratch);
  if (!hasData(data)) throw new Error(`There is no Radar data in ${data}.`);
  const radar = await openDataFolder(data);
  try {
    const me = await ownerOfData(radar, [options.me]);
    const threads = await recentThreads(radar.space(me.id).read, Number.POSITIVE_INFINITY);
    return { threads, world: new World(new Sheet([]), me, outsiderTest(me, {})) };
  } finally {
    await radar.close();
  }
}

/** The product's own priority for a mail's chief ask, at the moment that the mail came. A case's traits rest on earlier mail alone. */
const priority =
  (world: World, habits: Habits): Score =>
  ({ mail, traits }) => {
    const ask = chiefAskOf(mail) ?? { type: 'none', due: null, evidence: [], confidence: 1 };
    const task = { ...ask, state: 'READY' as const, originator: mail.from.email, sourceId: mail.id, typedByUser: [] };
    const standing = standingOf(task, [mail], world, { now: mail.sentAt, asOf: mail.sentAt });
    return rankOf({ ...standing, traits }, habits, String).priority;
  };

/** What a mail client might do: a point for an ask, one for being in To, and one for being there alone. */
const byAddressing: Score = ({ mail, traits }) =>
  Number(chiefAskOf(mail) !== undefined) +
  Number(traits.some((trait) => /^audience:(?:you|few|many)$/.test(trait))) +
  Number(traits.includes('audience:you'));

/** The chance that an answered mail scores above an unanswered one. A tie counts half. */
function areaUnderCurve(cases: Case[], score: Score): number {
  const scores = (answered: boolean): number[] => cases.filter(({ took }) => (took !== null) === answered).map(score);
  const [yes, no] = [scores(true), scores(false)];
  return sum(yes.map((a) => sum(no.map((b) => (1 + Math.sign(a - b)) / 2)))) / (yes.length * no.length);
}

function withInterval(cases: Case[], measure: (sample: Case[]) => number): string {
  const random = new Random('priorities');
  const draw = (): Case[] => cases.flatMap(() => cases[random.integer(0, cases.length - 1)] ?? []);
  const values = Array.from({ length: RESAMPLES }, () => measure(draw()));
  const [value, low, high] = [measure(cases), quantile(values, 0.025), quantile(values, 0.975)];
  return `${value.toFixed(3)} (95%: ${low.toFixed(2)} to ${high.toFixed(2)})`;
}

const described = (cases: Case[]): string =>
  `${cases.length} mails, ${cases.filter(({ took }) => took !== null).length} answered, ` +
  [cases[0], cases.at(-1)].map((one) => one?.mail.sentAt.slice(0, 10)).join(' to ');

export const benchmark: Benchmark = {
  about: 'how well the priority, trained on the earlier half of a mailbox, predicts which later mail got an answer',
  async *run(options, scratch) {
    const { threads, world } = await imported(options, scratch);
    const casesBefore = (asOf: Instant): Case[] => {
      const known = threads.map((thread) => thread.filter(({ sentAt }) => sentAt <= asOf));
      return casesIn({ threads: known, finished: new Map(), asOf }, world);
    };
    const sent = threads.flat().flatMap((mail) => (isOwn(mail) ? mail.sentAt : []));
    const lastSent = sent.sort().at(-1);
    const all = lastSent ? casesBefore(lastSent) : [];
    const split = all[all.length >> 1]?.mail.sentAt;
    if (!lastSent || !split) throw new Error('The mailbox needs both received and sent mail.');
    // The last week's mail has not had its whole week in which to be answered.
    const test = all.filter(({ mail }) => mail.sentAt > split && later(mail.sentAt, PATIENCE) <= lastSent);
    const training = casesBefore(split);
    yield { name: 'earlier half', value: described(training) };
    yield { name: 'later half', value: described(test) };

    const habits = learnHabits(training);
    const measureOf = (score: Score): ((sample: Case[]) => number) => {
      const scores = new Map(test.map((one) => [one, score(one)]));
      return (sample) => areaUnderCurve(sample, (one) => scores.get(one) ?? 0);
    };
    const learned = measureOf(priority(world, habits));
    const target = { text: `at least ${AIM}`, met: learned(test) >= AIM };
    yield { name: 'AUC of the learned priority', value: withInterval(test, learned), target };
    const alone = measureOf(({ traits }) => usualLeaning(traits) + leaningTo(traits, habits));
    yield { name: '  without dates and urgency', value: withInterval(test, alone) };

    const weekly = new Map<number, Score>();
    const keptUp = measureOf((one) => {
      const week = Math.floor(elapsed(split, one.mail.sentAt) / WEEK);
      const score = weekly.get(week) ?? priority(world, learnHabits(casesBefore(later(split, week * WEEK))));
      weekly.set(week, score);
      return score(one);
    });
    yield { name: '  learning anew each week', value: withInterval(test, keptUp) };

    const unlearned = priority(world, {});
    const rules: Record<string, Score> = {
      'a rule on dates and urgency': (one) => unlearned({ ...one, traits: [] }),
      'the priority, nothing learned': unlearned,
      'a rule on asks and addressing': byAddressing,
    };
    for (const [name, rule] of Object.entries(rules)) {
      const fixed = measureOf(rule);
      const gain = (sample: Case[]): number => learned(sample) - fixed(sample);
      yield { name: `AUC of ${name}`, value: withInterval(test, fixed) };
      yield {
        name: '  gain over it',
        value: withInterval(test, gain),
        target: { text: 'above 0', met: gain(test) > 0 },
      };
    }
  },
};
