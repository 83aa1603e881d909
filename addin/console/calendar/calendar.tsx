import { CalendarLtrRegular } from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { CalendarRow } from '../../../core/api/local.ts';
import { useReply } from '../../api/hooks.ts';
import { useSession } from '../../shell/session.ts';
import { Empty, Loaded } from '../../shell/states.tsx';
import { toWallClock } from '../../wording/wall-clock.ts';
import { linkTo } from '../address.ts';
import type { Page } from '../page.ts';
import './calendar.css';

const TAGS = { free: 'Free', tentative: 'Tentative', away: 'Away', busy: undefined };

function Entry({ entry }: { entry: CalendarRow }): ReactNode {
  const { me, time } = useSession();
  const { subject, people, room, showAs, status, allDay } = entry;
  const [start, end] = [toWallClock(entry.start, me.timeZone), toWallClock(entry.end, me.timeZone)];
  const oneDay = toWallClock(Date.parse(entry.end) - 1, me.timeZone).day <= start.day;
  const tag = status === 'hold' ? 'Held by Radar' : TAGS[showAs];
  const details = [!oneDay && time.window(entry), people.join(', '), room].filter(Boolean);
  return (
    <li data-show-as={showAs}>
      <span className="quiet">{allDay ? 'All day' : `${start.time}–${end.time}`}</span>
      <div>
        <p className="row wrap">
          <strong>{subject || '(no subject)'}</strong>
          {tag && <span className="tag">{tag}</span>}
        </p>
        <p className="quiet small">{details.join(' · ')}</p>
      </div>
    </li>
  );
}

function Days({ entries }: { entries: CalendarRow[] }): ReactNode {
  const { now, time } = useSession();
  const dayOf = ({ start }: CalendarRow): string => time.day(start < now ? now : start);
  if (entries.length === 0) return <p className="quiet">There is nothing in the next three weeks.</p>;
  return [...new Set(entries.map(dayOf))].map((day) => (
    <section key={day} className="surface agenda" aria-label={day}>
      <h2>{day}</h2>
      <ul>{entries.map((entry) => dayOf(entry) === day && <Entry key={entry.id} entry={entry} />)}</ul>
    </section>
  ));
}

function Calendar(): ReactNode {
  const { imap } = useSession();
  return (
    <div className="sheet stack">
      <div className="row">
        <h1 className="grow">Calendar</h1>
        <a href={linkTo({ page: 'tasks', type: 'meeting' })}>Meetings to arrange</a>
      </div>
      {imap && (
        <p className="quiet">
          Radar knows the meetings that it booked and the invitations in your mail, and counts other time as free. Add
          the rest with <code>radar import FILE.ics</code>
        </p>
      )}
      <Loaded reply={useReply('GET /calendar', {})} what="your calendar">
        {({ entries }) =>
          entries ? (
            <Days entries={entries} />
          ) : (
            <Empty icon={CalendarLtrRegular} title="Radar cannot see your calendar">
              Export it, and load it with <code>radar import FILE.ics</code>
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}

/** Only for those who have no Outlook beside Radar, so it is in the rail with IMAP, and otherwise in a banner. */
export const calendarPage: Page = { id: 'calendar', title: 'Calendar', icon: CalendarLtrRegular, View: Calendar };
