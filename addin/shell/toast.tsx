import { Button } from '@fluentui/react-components';
import { CheckmarkCircleFilled, DismissRegular, ErrorCircleFilled } from '@fluentui/react-icons';
import { createContext, type ReactNode, useEffect, useState } from 'react';
import { useProvided } from './provided.ts';

const SHOWN_MS = 6000;

interface Toast {
  text: string;
  /** A failure stays until it is closed or replaced. */
  failed?: boolean;
  undo?: () => void;
}

const ToastContext = createContext<((toast: Toast) => void) | null>(null);

export const useToast = (): ((toast: Toast) => void) => useProvided(ToastContext);

/** One line at a time about what the user just did. */
export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [toast, show] = useState<Toast | null>(null);

  useEffect(() => {
    if (!toast || toast.failed) return;
    const timer = setTimeout(() => show(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  function undo(): void {
    show(null);
    toast?.undo?.();
  }

  return (
    <ToastContext value={show}>
      {children}
      <div className="toast-place" role="status">
        {toast && (
          <div className="toast">
            {toast.failed ? <ErrorCircleFilled className="danger" /> : <CheckmarkCircleFilled className="success" />}
            <span className="grow">{toast.text}</span>
            {toast.undo && (
              <Button size="small" onClick={undo}>
                Undo
              </Button>
            )}
            <Button
              size="small"
              appearance="subtle"
              icon={<DismissRegular />}
              aria-label="Close"
              onClick={() => show(null)}
            />
          </div>
        )}
      </div>
    </ToastContext>
  );
}
