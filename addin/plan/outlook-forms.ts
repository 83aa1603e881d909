import { createContext } from 'react';
import { messageOf } from '../../core/errors.ts';
import type { Forms } from '../host/office/forms.ts';
import { useToast } from '../shell/toast.tsx';

/** Null outside Outlook. `openId` is Radar's id of the open message, and phones have no `forms`. */
export const OutlookFormsContext = createContext<{ forms?: Forms; openId: string } | null>(null);

/** Runs something outside Radar, such as opening a form, and shows the user why if it fails. */
export function useAttempt(): (work: () => unknown, done?: string) => Promise<void> {
  const toast = useToast();
  return async (work, done) => {
    try {
      await work();
      if (done) toast({ text: done });
    } catch (error) {
      toast({ text: messageOf(error), failed: true });
    }
  };
}
