import { createContext } from 'react';
import type { Status } from '../../core/api/account.ts';
import type { TimeWording } from '../wording/time.ts';
import { useProvided } from './provided.ts';

/** Who is signed in and how things stand. */
export interface Session extends Status {
  connected: boolean;
  time: TimeWording;
}

export const SessionContext = createContext<Session | null>(null);

export const useSession = (): Session => useProvided(SessionContext);
