import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useCredentials } from '../sign-in/hooks.ts';
import { type Address, linkTo } from './address.ts';

/** A link to the console from any page. A new tab does not share the framed pane's storage, so a paired pane hands its token on. */
export function ConsoleLink({ to, children }: { to: Address; children: ReactNode }): ReactNode {
  const credentials = useCredentials();
  const isAway = location.pathname !== '/';
  const { data: token } = useQuery({
    queryKey: ['token'],
    queryFn: () => credentials?.token() ?? null,
    enabled: isAway && credentials?.way === 'pairing',
  });
  if (!isAway) return <a href={linkTo(to)}>{children}</a>;
  return (
    <a href={`/${linkTo({ ...to, token: token ?? undefined })}`} target="_blank" rel="noopener">
      {children}
    </a>
  );
}
