import { type UseQueryResult, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { createContext, useState } from 'react';
import { failedWith, type RequestFailed } from '../api/client.ts';
import { useProvided } from '../shell/provided.ts';
import type { Credentials } from './credentials.ts';

export const CredentialsContext = createContext<(() => Promise<Credentials>) | null>(null);

export function useCredentials(): Credentials | undefined {
  const queryFn = useProvided(CredentialsContext);
  return useQuery({ queryKey: ['credentials'], queryFn, structuralSharing: false }).data;
}

/** The server's last 401. It stands while the next try is under way, so that a half-typed code is not lost. */
export function useRefusal({ error, isFetching }: UseQueryResult): RequestFailed | null {
  const [last, keep] = useState<RequestFailed | null>(null);
  const refusal = failedWith(error, 401) ? error : isFetching ? last : null;
  if (refusal !== last) keep(refusal);
  return refusal;
}

/** Runs the user's attempt to sign in, and then loads the page afresh. */
export function useSigningIn(): { busy: boolean; failure?: string; attempt(work: () => Promise<void>): void } {
  const queries = useQueryClient();
  const { isPending, error, mutate } = useMutation({
    mutationFn: (work: () => Promise<void>) => work(),
    networkMode: 'always',
    onSuccess: () => queries.invalidateQueries(),
  });
  return { busy: isPending, failure: error?.message, attempt: mutate };
}
