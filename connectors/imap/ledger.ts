import type { Storage } from '../../core/ports/storage.ts';
import { type Clock, DAY, type Instant, later } from '../../core/time/instant.ts';

/** Far longer than the action gate goes on trying. */
const KEPT_FOR = 90 * DAY;

interface Entry {
  at: Instant;
  /** `unclear` is written before the mail leaves, so it is also what a crash leaves behind. */
  state: 'unclear' | 'sent';
  /** The mail itself, until Sent has its copy. */
  unfiled?: string;
}

interface Contents {
  /** By Message-ID. */
  mail: Record<string, Entry>;
  /** For each meeting and audience: what they were last told, and the how-manieth mail that was. */
  told: Record<string, { at: Instant; news: string; number: number }>;
}

/** What has been handed to the SMTP server, which cannot be asked afterwards. Only the user's jobs write it. */
export class Ledger {
  private readonly name: string;

  constructor(
    private readonly storage: Storage,
    userId: string,
    private readonly clock: Clock,
  ) {
    this.name = `sending/${userId}.json`;
  }

  read(): Contents {
    const text = this.storage.read(this.name);
    return text ? JSON.parse(text) : { mail: {}, told: {} };
  }

  private change(make: (contents: Contents) => void): void {
    const contents = this.read();
    make(contents);
    const cutoff = later(this.clock(), -KEPT_FOR);
    const recent = (entries: Record<string, { at: Instant }>): object =>
      Object.fromEntries(Object.entries(entries).filter(([, { at }]) => at > cutoff));
    this.storage.write(this.name, JSON.stringify({ mail: recent(contents.mail), told: recent(contents.told) }));
  }

  /** With null, the mail certainly did not leave. */
  note(messageId: string, entry: Omit<Entry, 'at'> | null): void {
    this.change(({ mail }) => {
      if (entry) mail[messageId] = { ...entry, at: this.clock() };
      else delete mail[messageId];
    });
  }

  /** The same news twice running is one mail. Accepting again, after declining, is another. */
  numberOf(topic: string, news: string): number {
    const last = this.read().told[topic];
    if (last?.news === news) return last.number;
    const number = (last?.number ?? 0) + 1;
    this.change(({ told }) => {
      told[topic] = { at: this.clock(), news, number };
    });
    return number;
  }
}
