import { Button } from '@fluentui/react-components';
import { CheckmarkCircleFilled, ChevronDownRegular } from '@fluentui/react-icons';
import { type ReactNode, useRef, useState } from 'react';
import type { Action } from '../../core/action.ts';
import type { MeetingTimes } from '../../core/meeting-times.ts';
import type { Task } from '../../core/task.ts';
import type { Span } from '../../core/time/spans.ts';
import { useCommand, useReply } from '../api/hooks.ts';
import { useSession } from '../shell/session.ts';
import { meetingOf } from '../task/fields.ts';
import { hoursAround, isPictured, stretchOf } from './day.ts';
import { OtherTime } from './other-time.tsx';
import { DayPicture } from './picture.tsx';
import './meeting.css';

type Suggestion = NonNullable<MeetingTimes['suggestions']>[number];

/** More would push the task's own buttons out of sight. */
const SHOWN_AT_FIRST = 3;

const isSame = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

/** The times that an action would book or offer. */
function timesIn(action: Action | undefined): Span[] {
  if (!action) return [];
  if ('mail' in action) return action.mail.offered ?? [];
  if (action.do === 'book') return [action.event];
  if (action.do === 'move') return [action.to];
  return action.do === 'respond' && action.proposed ? [action.proposed] : [];
}

function listOf({ suggestions = [], picked }: MeetingTimes, byMail: boolean): Suggestion[] {
  // A mail lists its times in order, and "the second one" must mean the same here.
  const listed = byMail ? suggestions.toSorted((a, b) => a.start.localeCompare(b.start)) : suggestions;
  return picked && !listed.some((one) => isSame(one, picked))
    ? [{ ...picked, why: 'You chose it.' }, ...listed]
    : listed;
}

export interface SuggestionsProps {
  task: Task;
  /** Called as a pick sets off, after which Radar replaces its question. */
  onPick?(): void;
}

export default function Suggestions({ task, onPick }: SuggestionsProps): ReactNode {
  const { me, time } = useSession();
  const { busy, run } = useCommand();
  const section = useRef<HTMLElement>(null);
  const [opened, setOpened] = useState<string>();
  const [showAll, setShowAll] = useState(false);
  const [typing, setTyping] = useState(false);
  const usualMinutes = useReply('GET /settings', {}).data?.meetingMinutes;
  const plans = useReply('GET /plans', { query: { taskId: task.id } }).data?.plans;
  const plan = plans?.findLast(({ state }) => ['asking', 'waiting', 'running'].includes(state));

  const meeting: MeetingTimes = task.contents;
  const action = plan?.steps[0]?.action;
  const byMail = action !== undefined && 'mail' in action;
  const listed = listOf(meeting, byMail);
  const planned = timesIn(action);
  const isPlanned = (one: Span): boolean => planned.some((other) => isSame(one, other));
  const first = listed.find(isPlanned) ?? listed[0];
  const shown = listed.filter((one, index) => showAll || index < SHOWN_AT_FIRST || isPlanned(one));
  const [start, end] = first ? stretchOf(first) : [0, 0];
  const minutes = meetingOf(task).minutes ?? ((end - start) / 60_000 || usualMinutes);

  async function pick(picked?: Span): Promise<void> {
    onPick?.();
    // The control that was used is about to go, and the keyboard must keep its place.
    section.current?.focus({ preventScroll: true });
    const changes = { contents: { ...task.contents, picked } };
    if (!(await run((api) => api('PATCH /tasks/:id', { id: task.id, body: { version: task.version, changes } }))))
      return;
    setTyping(false);
    setOpened(picked?.start);
  }

  if (plan?.approved) return null;
  const title = byMail ? 'Times to offer' : 'Suggested times';
  return (
    <section ref={section} className="meeting-times" aria-label={title} tabIndex={-1}>
      {listed.length > 0 && <strong>{title}</strong>}
      {listed.length > 0 && (
        <ul>
          {shown.map((one) => {
            const open = one.start === (opened ?? first?.start);
            const chosen = isPlanned(one);
            const drawn = open && isPictured(hoursAround(one, me.timeZone), meeting.suggestions ?? []);
            return (
              <li key={one.start + one.end} data-open={open}>
                <button type="button" aria-expanded={open} onClick={() => setOpened(open ? '' : one.start)}>
                  {chosen ? <CheckmarkCircleFilled className="chosen" aria-label="In the plan:" /> : <span />}
                  <strong>{time.window(one)}</strong>
                  <ChevronDownRegular />
                  <span className={open ? 'quiet small' : 'quiet small clip'}>{one.why}</span>
                </button>
                {drawn && meeting.picture && <DayPicture time={one} attendees={meeting.picture} />}
                {open && !(chosen && planned.length === 1) && !(meeting.picked && isSame(meeting.picked, one)) && (
                  <Button
                    size="small"
                    disabledFocusable={busy}
                    onClick={() => pick({ start: one.start, end: one.end })}
                  >
                    {byMail ? 'Offer only this time' : 'Use this time'}
                  </Button>
                )}
              </li>
            );
          })}
        </ul>
      )}
      {typing && minutes ? (
        <OtherTime
          near={first}
          minutes={minutes}
          busy={busy}
          onPick={pick}
          onCancel={() => {
            section.current?.focus({ preventScroll: true });
            setTyping(false);
          }}
        />
      ) : (
        <div className="row wrap">
          {listed.length > SHOWN_AT_FIRST && (
            <Button size="small" onClick={() => setShowAll(!showAll)}>
              {showAll ? 'Show fewer' : 'Show more'}
            </Button>
          )}
          <Button size="small" onClick={() => setTyping(true)}>
            {listed.length > 0 ? 'Another time' : 'Pick a time'}
          </Button>
          {meeting.picked && (
            <Button size="small" appearance="subtle" disabledFocusable={busy} onClick={() => pick()}>
              Let Radar choose
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
