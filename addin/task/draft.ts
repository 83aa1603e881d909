import { useState } from 'react';
import { useSession } from '../shell/session.ts';

function stored<Draft>(key: string): Draft | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

/** Half-typed work that survives a reload. Null means none. Give the component a `key` that changes with `name`. */
export function useDraft<Draft>(name: string): [Draft | null, (draft: Draft | null) => void] {
  const key = `radar.draft.${useSession().me.email}.${name}`;
  const [draft, setDraft] = useState(() => stored<Draft>(key));

  function keep(next: Draft | null): void {
    setDraft(next);
    if (next === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(next));
  }

  return [draft, keep];
}
