import { useEffect, useEffectEvent } from 'react';

/** By `KeyboardEvent.key` in lower case. */
export type KeyBindings = Record<string, (() => void) | false | undefined>;

/** Single keys for the whole page. They never fire while the user types, and holding one down counts once. */
export function useKeys(bindings: KeyBindings): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const typing = event.target instanceof Element && event.target.closest('form, input, textarea, select');
    const action = bindings[event.key.toLowerCase()];
    if (!action || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
