import { useSyncExternalStore } from 'react';

/** What the console shows, as in `#page=tasks&show=snoozed`. Being in the address, it survives a reload and Back. */
export type Address = Record<string, string | undefined>;

const read = (hash: string): Address => Object.fromEntries(new URLSearchParams(hash.slice(1)));

export function linkTo(address: Address): string {
  const fragment = new URLSearchParams();
  for (const [name, value] of Object.entries(address)) if (value) fragment.set(name, value);
  return `#${fragment}`;
}

export const linkToMessage = (id: string): string => linkTo({ page: 'inbox', message: id });

/** Changes a part of the address without adding a step to Back. */
export function amend(changes: Address): void {
  location.replace(linkTo({ ...read(location.hash), ...changes }));
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export const useAddress = (): Address => read(useSyncExternalStore(subscribe, () => location.hash));
