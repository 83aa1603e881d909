// The parts of the stand-ins that other people's tests may rest on. Radar's own tests reach further in.

import { startConnected as connect } from './stand-in/connected.ts';
import type { Faults } from './stand-in/graph/faults.ts';
import type { Mailbox as WholeMailbox } from './stand-in/graph/mailbox.ts';
import { startStandIn as standIn } from './stand-in/server.ts';

interface Person {
  email: string;
  name: string;
  timeZone?: string;
}

export type Mailbox = Pick<WholeMailbox, 'receive' | 'in' | 'move' | 'flag'>;

interface Graph {
  faults: Pick<Faults, 'next' | 'clear'>;
  /** Every request, as `GET /me/messages/ID`. */
  requests: readonly string[];
}

export interface StandIn {
  /** Graph is under `/v1.0`. */
  url: string;
  /** With these variables, another Node process trusts it. */
  env: Record<string, string>;
  graph: Graph & { addUser(person: Person): Mailbox; tokenFor(who: Mailbox | 'app'): string };
  close(): Promise<void>;
}

export interface Connected {
  /** Radar's address. */
  url: string;
  /** Radar's data folder. */
  data: string;
  graph: Graph;
  entra: { apiToken(user: { id: string; email: string }): Promise<string> };
  addUser(person: Person): Person & { id: string; mailbox: Mailbox };
  /** All that the server has written to standard error. */
  log(): string;
  restart(): Promise<void>;
  close(): Promise<void>;
}

/** Microsoft Graph on loopback. */
export const startStandIn = (): Promise<StandIn> => standIn();

/** `radar serve`, joined to a stand-in for Entra and Graph. `env` adds to its settings. */
export const startConnected = (env: Record<string, string> = {}): Promise<Connected> => connect(env);
