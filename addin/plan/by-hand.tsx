import { Button } from '@fluentui/react-components';
import { ArrowReplyAllRegular, CalendarAddRegular, CopyRegular, OpenRegular } from '@fluentui/react-icons';
import { type ReactNode, use } from 'react';
import type { Action, OutgoingMail } from '../../core/action.ts';
import type { Task } from '../../core/task.ts';
import type { Appointment } from '../host/office/forms.ts';
import { IconButton } from '../shell/icon-button.tsx';
import { meetingOf } from '../task/fields.ts';
import { OutlookFormsContext, useAttempt } from './outlook-forms.ts';

const USUAL_MINUTES = 30;

function mailto({ to, cc, subject, text }: OutgoingMail): string {
  const list = (addresses: string[]): string => addresses.map(encodeURIComponent).join(',').replaceAll('%40', '@');
  const body = encodeURIComponent(text.replace(/\r?\n/g, '\r\n'));
  return `mailto:${list(to)}?cc=${list(cc)}&subject=${encodeURIComponent(subject)}&body=${body}`;
}

/** The ways to do by hand what Radar cannot do in this mailbox. */
export function ByHand({ action }: { action: Action }): ReactNode {
  const outlook = use(OutlookFormsContext);
  const attempt = useAttempt();
  const forms = outlook?.forms;
  const opening = (open: () => void): ReactNode => (
    <Button appearance="primary" icon={<OpenRegular />} onClick={() => attempt(open)}>
      Open in Outlook
    </Button>
  );

  if ('mail' in action) {
    const { mail } = action;
    const copy = (): Promise<void> => attempt(() => navigator.clipboard.writeText(mail.text), 'Copied');
    return (
      <div className="row wrap">
        {forms && opening(() => forms.mail(mail, mail.inReplyTo === outlook.openId))}
        {!outlook && (
          <Button as="a" href={mailto(mail)} appearance="primary" icon={<OpenRegular />}>
            Open as a mail
          </Button>
        )}
        {outlook && !forms ? (
          <Button icon={<CopyRegular />} onClick={copy}>
            Copy the text
          </Button>
        ) : (
          <IconButton icon={CopyRegular} label="Copy the text" onClick={copy} />
        )}
      </div>
    );
  }
  if (action.do !== 'book') return null;
  const { event } = action;
  if (!forms) return <p className="quiet small">Enter this in your calendar.</p>;
  return (
    <>
      <div className="row">{opening(() => forms.appointment(event))}</div>
      {(event.weeks || event.online) && (
        <p className="quiet small">Set “repeat” and “online” in the form yourself: Outlook does not let Radar.</p>
      )}
    </>
  );
}

/** Only a start that the mail itself names is filled in. */
function appointmentFor(task: Task): Appointment {
  const { topic, attendees = [], windows = [], minutes = USUAL_MINUTES, location } = meetingOf(task);
  const named = windows.find(({ exact }) => exact);
  return {
    subject: topic ?? task.description,
    attendees: attendees.flatMap(({ email }) => email ?? []),
    location,
    start: named?.start,
    end: named && (named.end ?? new Date(Date.parse(named.start) + minutes * 60_000).toISOString()),
  };
}

/** For a task of the open message: answer it, or set up its meeting, in Outlook's own form. */
export function TaskInOutlook({ task }: { task: Task }): ReactNode {
  const { forms, openId } = use(OutlookFormsContext) ?? {};
  const attempt = useAttempt();
  if (!forms || task.sourceId !== openId) return null;
  const arranging = task.type === 'meeting' && (meetingOf(task).action ?? 'arrange') === 'arrange';
  return (
    <div className="row wrap">
      <Button size="small" icon={<ArrowReplyAllRegular />} onClick={() => attempt(forms.reply)}>
        Reply all
      </Button>
      {arranging && (
        <Button
          size="small"
          icon={<CalendarAddRegular />}
          onClick={() => attempt(() => forms.appointment(appointmentFor(task)))}
        >
          New meeting
        </Button>
      )}
    </div>
  );
}
