import {
  ArrowRoutingRegular,
  CalendarLtrRegular,
  ClockRegular,
  InfoRegular,
  LocationRegular,
  PeopleRegular,
  PersonRegular,
  SnoozeRegular,
  StatusRegular,
  TimerRegular,
} from '@fluentui/react-icons';
import type { ReactNode } from 'react';
import type { Person } from '../../core/person.ts';
import { partyOf, type Task } from '../../core/task.ts';
import { zoneText } from '../../core/time/zone-text.ts';
import { SpecialistFacts } from '../plug-in/facts.tsx';
import { useSession } from '../shell/session.ts';
import { counted } from '../wording/numbers.ts';
import { Fact } from './fact.tsx';
import { meetingOf } from './fields.ts';
import { isBooked, isOverdue, newsOf, standingOf, wakesAt } from './standing.ts';
import { wordingOf } from './types.tsx';

interface Props {
  task: Task;
  /** They put names to addresses. */
  people: Person[];
}

const nameIn = (people: Person[], address?: string): string | undefined =>
  people.find(({ email }) => email === address)?.name;

function MeetingFacts({ task, people }: Props): ReactNode {
  const { time } = useSession();
  const { windows = [], minutes, attendees = [], location } = meetingOf(task);
  return (
    <>
      {windows.length > 0 && !isBooked(task) && (
        <Fact icon={CalendarLtrRegular}>{windows.map(time.window).join('; or ')}</Fact>
      )}
      {minutes && <Fact icon={TimerRegular}>{counted(minutes, 'minute')}</Fact>}
      {attendees.length > 0 && (
        <Fact icon={PeopleRegular}>
          With {attendees.map(({ name, email }) => name || nameIn(people, email) || email).join('; ')}
        </Fact>
      )}
      {location && <Fact icon={LocationRegular}>{location}</Fact>}
    </>
  );
}

/** When, who and where things stand. With `asking`, a question below says what Radar has found. */
export function TaskFacts({ task, people, asking }: Props & { asking: boolean }): ReactNode {
  const { me, now, time } = useSession();
  const party = nameIn(people, task.originator) || partyOf(task);
  const overdue = isOverdue(task, now);
  const wakes = wakesAt(task, now);
  const { condition } = task.contents;
  const news = standingOf(task) === 'unconfirmed' || (asking && task.type === 'meeting') ? '' : newsOf(task);
  // Times are shown in the user's own zone, so that needs no saying.
  const assumed = task.assumed.filter((words) => words !== zoneText(me.timeZone));
  const relation = wordingOf(task.type).party;
  const partyIsNamed = meetingOf(task).attendees?.length || news.startsWith(`${relation} `);

  return (
    <ul className="facts">
      {task.due && (
        <Fact icon={ClockRegular} tone={overdue ? 'danger' : undefined}>
          {overdue ? 'Overdue' : 'Due'}: {time.moment(task.due)}
        </Fact>
      )}
      <MeetingFacts task={task} people={people} />
      <SpecialistFacts task={task} />
      {party && task.originator !== me.email && !partyIsNamed && (
        <Fact icon={PersonRegular}>
          {relation} <span title={task.originator}>{party}</span>
        </Fact>
      )}
      {typeof condition === 'string' && <Fact icon={ArrowRoutingRegular}>Condition: {condition}</Fact>}
      {wakes && <Fact icon={SnoozeRegular}>Snoozed: {time.moment(wakes)}</Fact>}
      {news && <Fact icon={StatusRegular}>{news}</Fact>}
      {assumed.length > 0 && (
        <Fact icon={InfoRegular} tone="quiet">
          Assumed: {assumed.join('; ')}
        </Fact>
      )}
    </ul>
  );
}
