import { useState } from 'react';
import { useSession } from '../shell/session.ts';
import { store, stored } from '../shell/stored.ts';

function parsed<Draft>(key: string): Draft | null {
  try {
    return JSON.parse(stored(key) ?? 'null');
  } catch {
    return null;
  }
}

/** Half-typed work that survives a reload. Null means none. Give the component a `key` that changes with `name`. */
export function useDraft<Draft>(name: string): [Draft | null, (draft: Draft | null) => void] {
  const key = `radar.draft.${useSession().me.email}.${name}`;
  const [draft, setDraft] = useState(() => parsed<Draft>(key));

  function keep(next: Draft | null): void {
    setDraft(next);
    store(key, next === null ? null : JSON.stringify(next));
  }

  return [draft, keep];
}
