import { Button, Spinner } from '@fluentui/react-components';
import { ErrorCircleRegular, type FluentIcon } from '@fluentui/react-icons';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { failedWith } from '../api/client.ts';

interface EmptyProps {
  icon: FluentIcon;
  title: string;
  /** What the user can do about it. */
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon className="empty-icon" />
      <p className="empty-title">{title}</p>
      <p className="quiet">{children}</p>
      {action}
    </div>
  );
}

interface ReplyProps<Data> {
  reply: UseQueryResult<Data>;
  /** Completes "Loading …". */
  what: string;
}

export function Unloaded({ reply, what }: ReplyProps<unknown>): ReactNode {
  if (!reply.error) return <Spinner className="empty" size="small" delay={200} label={`Loading ${what}…`} />;
  const gone = failedWith(reply.error, 404);
  return (
    <div role="alert">
      <Empty
        icon={ErrorCircleRegular}
        title={`Could not load ${what}`}
        action={!gone && <Button onClick={() => reply.refetch()}>Try again</Button>}
      >
        {gone ? 'Radar does not have it, or no longer does. Choose another.' : reply.error.message}
      </Empty>
    </div>
  );
}

/** Shows the reply once there is one. A failed refresh keeps what is on screen. */
export function Loaded<Data>({
  children,
  ...props
}: ReplyProps<Data> & { children(data: Data): ReactNode }): ReactNode {
  return props.reply.data === undefined ? <Unloaded {...props} /> : children(props.reply.data);
}
