import type { NewTask } from '../../core/api/tasks.ts';
import { DAY, type Instant, later, MINUTE } from '../../core/time/instant.ts';
import type { TestTenant } from '../../testing/stand-in/connected.ts';
import { toRecipient } from '../../testing/stand-in/graph/letter.ts';
import type { Mailbox, Stored } from '../../testing/stand-in/graph/mailbox.ts';
import type { Random } from '../random.ts';
import type { Time } from './time.ts';

export const MEETINGS = ['book', 'offer', 'move', 'cancel', 'decline', 'counter'] as const;
export const POISONS = ['throw', 'exit', 'hang'] as const;
/** `unfetchable` is a request for which Graph answers 500 for a time. */
export type ErrandKind = 'request' | 'unfetchable' | (typeof MEETINGS)[number] | (typeof POISONS)[number];

/** One piece of business with one person. Its word is in their address and its subject, and so in all that it leads to. */
export interface Errand {
  kind: ErrandKind;
  word: string;
  /** It came as this mail, or else the user types it in. */
  mail?: Stored;
  typed?: NewTask;
  /** The user says no to whatever Radar plans for it. */
  refuses: boolean;
}

export const wordIn = (...things: unknown[]): string =>
  /\bzq[a-z]{3}\b/.exec(JSON.stringify(things).toLowerCase())?.[0] ?? '';

const wordFor = (number: number): string =>
  `zq${[676, 26, 1].map((place) => String.fromCharCode(97 + (Math.floor(number / place) % 26))).join('')}`;

const SLOT = 30 * MINUTE;
const SLOTS_A_DAY = 16;

/** The people around the user, who write to her and have meetings with her. */
export class Errands {
  readonly all: Errand[] = [];
  private slots = 0;

  constructor(
    private readonly tenant: TestTenant,
    private readonly mailbox: Mailbox,
    private readonly time: Time,
    private readonly random: Random,
  ) {}

  add(kind: ErrandKind, refuses = false): Errand {
    const errand: Errand = { kind, word: wordFor(this.all.length), refuses };
    const { word } = errand;
    const email = `${word}@${kind === 'offer' ? 'partner' : 'corp'}.example`;
    const colleague = kind === 'offer' ? undefined : this.tenant.addUser({ email, name: 'Bo Tran' }).mailbox;
    const write = (text: string): Stored => this.mailbox.receive({ from: `Bo Tran <${email}>`, subject: word, text });

    if (kind === 'request' || kind === 'unfetchable') {
      errand.mail = write(`Hi Ada,\n\nCould you please send me the ${word} report?\n\nThanks,\nBo`);
    } else if (kind === 'throw' || kind === 'exit' || kind === 'hang') {
      errand.mail = write(`POISON ${kind}`);
    } else if (kind === 'book' && this.random.chance(0.5)) {
      const when = new Date(this.freeSlot()).toLocaleString('en-US', {
        dateStyle: 'full',
        timeStyle: 'short',
        timeZone: 'UTC',
      });
      errand.mail = write(`Hi Ada,\n\nCan we meet on ${when.replace(/\s/g, ' ')} for 30 minutes?\n\nBo`);
    } else {
      const contents = { topic: word, attendees: [{ email }], minutes: 30, ...this.meeting(errand, colleague) };
      errand.typed = { type: 'meeting', description: `Meeting ${word}`, contents };
    }
    this.all.push(errand);
    return errand;
  }

  /** What is wanted of a meeting. One that is to change is put into the calendars first. */
  private meeting({ kind, word }: Errand, colleague?: Mailbox): object {
    const exactly = (start: Instant) => ({ start, exact: true });
    if (!colleague) return { windows: [exactly(this.freeSlot()), exactly(this.freeSlot())] };
    const start = this.freeSlot();
    if (kind === 'book') return { windows: [exactly(start)] };

    const isHers = kind === 'move' || kind === 'cancel';
    const [organiser, guest] = isHers ? [this.mailbox, colleague] : [colleague, this.mailbox];
    const at = (instant: Instant) => ({ dateTime: instant.slice(0, 19), timeZone: 'UTC' });
    const attendees = [{ ...toRecipient(guest.address), type: 'required' as const }];
    organiser.calendar.add({ subject: word, start: at(start), end: at(later(start, SLOT)), attendees });
    return kind === 'cancel' || kind === 'decline'
      ? { action: 'cancel', existing: exactly(start) }
      : { action: 'move', existing: exactly(start), windows: [exactly(this.freeSlot())] };
  }

  /** Each is used once, from a week ahead, so that no errand stands in another's way. */
  private freeSlot(): Instant {
    const slot = this.slots++;
    const day = Math.floor(slot / SLOTS_A_DAY);
    return later(this.time.start, (7 + day + 2 * Math.floor(day / 5)) * DAY + (slot % SLOTS_A_DAY) * SLOT);
  }
}
