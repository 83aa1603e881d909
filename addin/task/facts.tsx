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
import { SpecialistFacts } from '../plug-in/facts.tsx';
import { useSession } from '../shell/session.ts';
import { counted } from '../wording/numbers.ts';
import { Fact } from './fact.tsx';
import { meetingOf } from './fields.ts';
import { isOverdue, newsOf, standingOf, wakesAt } from './standing.ts';
import { wordingOf } from './types.tsx';

function MeetingFacts({ task }: { task: Task }): ReactNode {
  const { time } = useSession();
  const { windows = [], minutes, attendees = [], location } = meetingOf(task);
  return (
    <>
      {windows.length > 0 && <Fact icon={CalendarLtrRegular}>{windows.map(time.window).join('; or ')}</Fact>}
      {minutes && <Fact icon={TimerRegular}>{counted(minutes, 'minute')}</Fact>}
      {attendees.length > 0 && (
        <Fact icon={PeopleRegular}>With {attendees.map(({ name, email }) => name || email).join('; ')}</Fact>
      )}
      {location && <Fact icon={LocationRegular}>{location}</Fact>}
    </>
  );
}

/** When, who and where things stand. `people` puts a name to the originator's address. */
export function TaskFacts({ task, people }: { task: Task; people: Person[] }): ReactNode {
  const { me, now, time } = useSession();
  const party = people.find(({ email }) => email === task.originator)?.name || partyOf(task);
  const overdue = isOverdue(task, now);
  const wakes = wakesAt(task, now);
  const { condition } = task.contents;
  const news = standingOf(task) === 'unconfirmed' ? '' : newsOf(task);
  const relation = wordingOf(task.type).party;
  const partyIsNamed = meetingOf(task).attendees?.length || news.startsWith(`${relation} `);

  return (
    <ul className="facts">
      {task.due && (
        <Fact icon={ClockRegular} tone={overdue ? 'danger' : undefined}>
          {overdue ? 'Overdue' : 'Due'}: {time.moment(task.due)}
        </Fact>
      )}
      <MeetingFacts task={task} />
      <SpecialistFacts task={task} />
      {party && task.originator !== me.email && !partyIsNamed && (
        <Fact icon={PersonRegular}>
          {relation} <span title={task.originator}>{party}</span>
        </Fact>
      )}
      {typeof condition === 'string' && <Fact icon={ArrowRoutingRegular}>Condition: {condition}</Fact>}
      {wakes && <Fact icon={SnoozeRegular}>Snoozed: {time.moment(wakes)}</Fact>}
      {news && <Fact icon={StatusRegular}>{news}</Fact>}
      {task.assumed.length > 0 && (
        <Fact icon={InfoRegular} tone="quiet">
          Assumed: {task.assumed.join('; ')}
        </Fact>
      )}
    </ul>
  );
}
