import type { CSSProperties, ReactNode } from 'react';
import type { Span } from '../../core/time/spans.ts';
import { useSession } from '../shell/session.ts';
import { usableLocale } from '../wording/time.ts';
import { toWallClock } from '../wording/wall-clock.ts';
import {
  type Attendee,
  hoursAround,
  SHADES,
  type Shade,
  type Stretch,
  shadesOf,
  standingAt,
  stretchOf,
  ticksIn,
  zoneInWords,
} from './day.ts';
import './picture.css';

const WORDS: Record<Shade, string> = {
  free: 'Free',
  unseen: 'Cannot see',
  outside: 'Outside hours',
  tentative: 'Tentative',
  busy: 'Busy',
};

/** Browsers from before 2024 know no zone that is only an offset, so such a time is shifted by hand. */
function readable(moment: number, zone: string): [moment: number, zone: string] {
  const [, sign, hours, minutes] = /^([+-])(\d\d):(\d\d)$/.exec(zone) ?? [];
  return sign ? [moment + Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000, 'UTC'] : [moment, zone];
}

/** Everyone's day around one time, a row each, on the user's clock. */
export function DayPicture({ time, attendees }: { time: Span; attendees: Attendee[] }): ReactNode {
  const { me } = useSession();
  const shown = hoursAround(time, me.timeZone);
  const [start] = stretchOf(time);
  const share = (length: number): string => `${(100 * length) / (shown[1] - shown[0])}%`;
  const placed = ([from, until]: Stretch): CSSProperties => ({
    left: share(from - shown[0]),
    width: share(until - from),
  });
  const rows = attendees
    // The user's own working hours are known without their calendar, and do not make them free.
    .map((one) => (one.email === me.email && !one.visible ? { ...one, hours: [] } : one))
    .map((attendee) => ({ attendee, shades: shadesOf(attendee, shown) }));

  function clock(at: number, zone: string, options: Intl.DateTimeFormatOptions): string {
    const [moment, timeZone] = readable(at, zone);
    return new Date(moment).toLocaleString(usableLocale(me.locale), { timeZone, ...options });
  }

  function theirTime(zone: string): string {
    const otherDay = toWallClock(...readable(start, zone)).day !== toWallClock(start, me.timeZone).day;
    const day = otherDay ? `${clock(start, zone, { weekday: 'short' })} ` : '';
    return `${day}${clock(start, zone, { timeStyle: 'short' })} ${zoneInWords(zone)}`;
  }

  return (
    <div className="day small">
      <ul aria-label="Everyone’s day">
        {rows.map(({ attendee, shades }) => (
          <li key={attendee.email}>
            <span className="clip" title={attendee.email}>
              {attendee.email === me.email ? 'You' : attendee.name}
            </span>
            <span className="quiet">{theirTime(attendee.zone)}</span>
            <span className="day-bar" role="img" aria-label={WORDS[standingAt(attendee, time)]}>
              {shades.map(({ stretch, shade }) => (
                <i key={stretch[0]} data-shade={shade} style={placed(stretch)} title={WORDS[shade]} />
              ))}
              <b style={placed(stretchOf(time))} />
            </span>
          </li>
        ))}
      </ul>
      <div className="day-hours quiet" aria-hidden>
        {ticksIn(shown).map((tick) => (
          <span key={tick} style={{ left: share(tick - shown[0]) }}>
            {clock(tick, me.timeZone, { hour: 'numeric' })}
          </span>
        ))}
      </div>
      <div className="day-key quiet" aria-hidden>
        {SHADES.filter((one) => rows.some(({ shades }) => shades.some(({ shade }) => shade === one))).map((shade) => (
          <span key={shade}>
            <i data-shade={shade} />
            {WORDS[shade]}
          </span>
        ))}
      </div>
    </div>
  );
}
