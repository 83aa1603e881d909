import { useSyncExternalStore } from 'react';

function onSelectionChange(listener: () => void): () => void {
  document.addEventListener('selectionchange', listener);
  return () => document.removeEventListener('selectionchange', listener);
}

function selectedInBody(): string {
  const selection = getSelection();
  const start = selection?.anchorNode;
  const inBody = (start instanceof Element ? start : start?.parentElement)?.closest('.mail-body');
  return inBody ? String(selection).replace(/\s+/g, ' ').trim() : '';
}

/** What the user has selected in a mail's text on this page. */
export const useSelectedMailText = (): string => useSyncExternalStore(onSelectionChange, selectedInBody);
