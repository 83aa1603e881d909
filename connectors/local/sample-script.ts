import type { SAMPLE_CAST, SAMPLE_SERVICES } from './sample-cast.ts';

export type Role = keyof typeof SAMPLE_CAST | keyof typeof SAMPLE_SERVICES;

/** Dates as the writer would put them on the day of writing. */
export interface Wording {
  /** So many working days after the newest mail: "tomorrow", "Thursday" or "Monday 8 March". */
  day(ahead: number): string;
  /** The week after the newest mail: "next week" or "in the week of 8 March". */
  nextWeek: string;
}

export interface ScriptedMail {
  /** Working days before the newest mail, and the user's local time. */
  sent: [daysAgo: number, time: string];
  from: Role;
  /** By default the user; in a reply, the writer of the mail before. */
  to?: Role[];
  cc?: Role[];
  text(when: Wording): string;
  /** `text` gives HTML. */
  isHtml?: boolean;
  /** In place of the thread's. */
  subject?: string;
  headers?: Record<string, string>;
}

/** Each mail answers and quotes the one before. */
export interface ScriptedThread {
  /** Makes the Message-IDs. */
  key: string;
  subject: string;
  mails: ScriptedMail[];
}
