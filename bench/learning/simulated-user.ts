import { Random } from '../random.ts';
import { type AskType, DEADLINES, FIRST_NAMES, TOPICS, type Topic, WORDING } from './wording.ts';

export interface Ask {
  /** The other party: who asks or promises, or who was promised something. */
  who: string;
  type: AskType;
  topic: Topic;
  subject: string;
  sentence: string;
  description: string;
  /** The extractors' confidence. It knows nothing of the user's tastes. */
  confidence: number;
  hour: number;
  recipients: number;
  onCc: boolean;
}

type Dislike = (ask: Ask) => boolean;

const MISTAKEN_CLICKS = 0.07;
/** How often the user notices a wanted task that was not made, and adds it. */
const NOTICES_A_MISS = 0.5;

/** Tastes that show in neither wording, sender nor type. */
const HIDDEN_DISLIKES: Dislike[] = [({ hour }) => hour >= 18, ({ recipients }) => recipients >= 8, ({ onCc }) => onCc];

const TYPES = Object.keys(WORDING) as AskType[];

/** As in real mail, a few people and topics make up most of it. */
const byRank = (_: unknown, index: number): number => 1 / (index + 2);

/** A made-up person with made-up mail, who does not want certain kinds of ask as tasks. The seed decides all of it. */
export class SimulatedUser {
  private readonly mail: Random;
  private readonly clicks: Random;
  private readonly people: string[];
  private readonly topics: Topic[];
  private readonly dislikes: Dislike[];

  constructor(seed: number) {
    // Separate streams, so that the same mail comes however the user has clicked.
    this.mail = new Random(`mail ${seed}`);
    this.clicks = new Random(`clicks ${seed}`);
    const tastes = new Random(`tastes ${seed}`);
    this.people = tastes.shuffled(FIRST_NAMES);
    this.topics = tastes.shuffled(Object.keys(TOPICS) as Topic[]);

    const oneOrTwo = <Item>(items: Item[]): Item[] =>
      Array.from({ length: tastes.integer(1, 2) }, () => tastes.pick(items, byRank));
    const people = oneOrTwo(this.people);
    const topics = oneOrTwo(this.topics);
    const type = tastes.chance(0.5) ? tastes.pick(TYPES.filter((one) => one !== 'request')) : undefined;
    this.dislikes = [
      (ask) => people.includes(ask.who),
      (ask) => topics.includes(ask.topic),
      (ask) => ask.type === type,
      tastes.pick(HIDDEN_DISLIKES),
    ];
  }

  nextAsk(): Ask {
    const { mail } = this;
    const who = mail.pick(this.people, byRank);
    const topic = mail.pick(this.topics, byRank);
    const type = mail.pick(TYPES, (one) => WORDING[one].share);
    const { verbs, sentences, description } = WORDING[type];
    const it = mail.pick(TOPICS[topic]);
    const words: Record<string, string> = { who, it, do: mail.pick(verbs), when: mail.pick(DEADLINES) };
    const filled = (form: string): string =>
      form.replace(/\{(\w+)\}/g, (_, slot) => words[slot] ?? '').replace(/^./, (first) => first.toUpperCase());
    return {
      who,
      type,
      topic,
      subject: filled('{it}'),
      sentence: filled(mail.pick(sentences)),
      description: filled(description),
      confidence: mail.chance(0.75) ? mail.between(0.88, 0.99) : mail.between(0.4, 0.88),
      hour: mail.chance(0.07) ? mail.integer(18, 22) : mail.integer(8, 17),
      recipients: mail.chance(0.07) ? mail.integer(8, 20) : mail.integer(1, 3),
      onCc: mail.chance(0.07),
    };
  }

  wants(ask: Ask): boolean {
    return !this.dislikes.some((dislikes) => dislikes(ask));
  }

  /** What the user does about an ask, given whether Radar made a task of it. */
  answer(ask: Ask, made: boolean): 'confirm' | 'dismiss' | 'add' | undefined {
    const keeps = this.wants(ask) !== this.clicks.chance(MISTAKEN_CLICKS);
    if (made) return keeps ? 'confirm' : 'dismiss';
    return keeps && this.clicks.chance(NOTICES_A_MISS) ? 'add' : undefined;
  }
}
