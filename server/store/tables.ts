import type { Generated, Kysely } from 'kysely';

/** Columns are what queries filter and sort by. The rest of a row is JSON in `record`. */
interface Owned {
  user_id: string;
}

export interface Tables {
  users: {
    id: string;
    email: string;
    account: string | null;
    last_event: Generated<number>;
    standing: Generated<string>;
    record: string;
  };
  policies: { version: number; policy: string; record: string };
  audit: { id: string; at: string; kind: string; actor: string; subject: string | null; record: string };
  snapshots: Owned & { event: number; record: string };
  events: Owned & { number: number; type: string; task_id: string | null; record: string };
  mail: Owned & {
    id: string;
    thread_id: string;
    /** Orders mail of the same date. */
    arrival: number;
    subject_key: string;
    sent_at: string;
    folder: string;
    status: string;
    search: string;
    record: string;
    body: string | null;
  };
  copies: Owned & {
    source: string;
    mail_id: string | null;
    message_key: string | null;
    place: string | null;
    cached_at: string | null;
    record: string;
  };
  thread_keys: Owned & { key: string; mail_id: string };
  tasks: Owned & {
    id: string;
    version: number;
    number: number;
    state: string;
    closed: number;
    type: string;
    originator: string;
    due: string;
    priority: number;
    confidence: number;
    snoozed_until: string | null;
    source_id: string | null;
    updated: string;
    search: string;
    record: string;
  };
  task_origins: Owned & { origin: string; task_id: string };
  work: Owned & {
    key: string;
    ticket: string;
    number: number;
    task_id: string | null;
    lane: number;
    run_at: string;
    attempts: number;
    parked: number;
    job: string;
  };
  questions: Owned & { id: string; number: number; task_id: string | null; key: string; record: string };
  notices: Owned & { id: string; number: number; seen: number; record: string };
  judgements: Owned & { task_id: string; at: string; record: string };
  plans: Owned & { id: string; number: number; task_id: string | null; open: number; created: string; record: string };
  briefings: Owned & { id: string; number: number; made_at: string; record: string };
  expectations: Owned & { id: string; task_id: string | null; record: string };
  rules: Owned & { id: string; number: number; fired: number; last_fired: string | null; record: string };
  claims: Owned & { name: string; plan_id: string };
  facts: Owned & { about: string; property: string; source: string; record: string };
  task_mail: Owned & { task_id: string; key: string };
  own_mail: Owned & { message_id: string; source_id: string | null };
  plug_ins: { name: string; folder: string; since: string; record: string; health: string };
  memory: Owned & { key: string; value: string };
}

export type Database = Kysely<Tables>;

/** What a table's queries are handed. Each of them names `userId`. */
export interface Scope {
  db: Database;
  userId: string;
  postgres?: boolean;
  /**
   * What has been read may be kept: under the user's lock, because nobody else can change it, and of the user's own
   * row for one job, because its commit reads that again.
   */
  within?: 'transaction' | 'job';
}

export const recordOf = <Value>(row: { record: string }): Value => JSON.parse(row.record);

/** PostgreSQL's text cannot hold NUL, which damaged mail can. */
export const storable = (text: string): string => text.replaceAll('\0', '');
