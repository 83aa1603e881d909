import { keepPreviousData, type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import { createContext, useState } from 'react';
import type { ReplyOf, RouteName } from '../../core/api/index.ts';
import { useProvided } from '../shell/provided.ts';
import { useToast } from '../shell/toast.tsx';
import { type Api, type Call, failedWith } from './client.ts';

export const ApiContext = createContext<Api | null>(null);

interface ReplyOptions {
  /** Show the last reply while the next loads. For lists only: never for what the user acts on. */
  keepPrevious?: boolean;
  refreshEveryMs?: number;
}

/** A route's reply, kept up to date. */
export function useReply<Name extends Extract<RouteName, `GET ${string}`>>(
  name: Name,
  call: Call<Name>,
  { keepPrevious, refreshEveryMs }: ReplyOptions = {},
): UseQueryResult<ReplyOf<Name>> {
  const api = useProvided(ApiContext);
  return useQuery<ReplyOf<Name>>({
    queryKey: [name, call],
    queryFn: ({ signal }) => api(name, call, signal),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: refreshEveryMs,
  });
}

export interface Command {
  busy: boolean;
  /** Resolves, once the page shows the result, to whether it worked. A failure is shown to the user. */
  run(work: (api: Api) => Promise<unknown>): Promise<boolean>;
}

const CHANGED_MEANWHILE = 'This changed in the meantime. Check it and try again: what you typed is kept.';

export function useCommand(): Command {
  const api = useProvided(ApiContext);
  const queries = useQueryClient();
  const toast = useToast();
  const [busy, setBusy] = useState(false);

  async function run(work: (api: Api) => Promise<unknown>): Promise<boolean> {
    setBusy(true);
    try {
      await work(api);
      return true;
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      toast({ text: failedWith(error, 409) ? CHANGED_MEANWHILE : cause, failed: true });
      return false;
    } finally {
      await queries.invalidateQueries();
      setBusy(false);
    }
  }

  return { busy, run };
}
