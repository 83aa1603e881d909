import type { Explanation } from '../../../core/api/history.ts';
import { listKnowledge } from '../../knowledge/listing.ts';
import { World } from '../../knowledge/world.ts';
import type { Space } from '../../space.ts';
import type { UserTables } from '../../store/store.ts';
import { taskById } from '../../tasks/manager.ts';
import { explainMail } from '../../trust/explain.ts';
import { entryAt, explainEvent, fromScore, missing } from './event.ts';
import { explainGround } from './rule.ts';
import { explainSetting } from './setting.ts';
import { explainField, explainRank, explainStanding, explainTask } from './task.ts';

// An answer about a decision is read from what was recorded when it was made. Nothing is worked out again.

async function explainAbsence(read: UserTables, mailId: string): Promise<Explanation> {
  const mail = await read.mail.get(mailId);
  if (!mail) throw missing();
  const tasks = await read.tasks.fromMail([mailId]);
  const dropped = (await read.events.find('proposal.dropped', mailId)).flatMap((event) => {
    const sentence = mail.proposals[Number(event.details.proposal)]?.evidence[0];
    return fromScore(event).map((reason) => ({ ...reason, text: `“${sentence}”: ${reason.text}` }));
  });
  const made = tasks.map(({ id, description }) => ({ text: `It made the task “${description}”`, id: `task:${id}` }));
  const other =
    dropped.length === 0 && ((await explainMail(read, mail, tasks)) ?? 'Nothing else in it came near to being a task.');
  return {
    text: `“${mail.subject}” made ${tasks.length === 0 ? 'no task' : 'no other task'}`,
    because: [...dropped, ...(other ? [{ text: other }] : []), ...made],
  };
}

const SOURCES = { user: 'You said so', directory: 'From the directory', learned: 'Learned from your mail' };

async function explainPerson(space: Space, address: string): Promise<Explanation> {
  const world = await World.of(space, [address]);
  const subjects = listKnowledge(world).filter(({ about }) => about === world.mainAddress(address));
  if (subjects.length === 0) throw missing();
  const because = subjects
    .flatMap(({ facts }) => facts)
    .filter(({ overruled }) => !overruled)
    .map(({ label, text, source, restsOn, mailId }) => ({
      text: `${label ? `${label}: ` : ''}${text}. ${source === 'inferred' ? `Because ${restsOn.join(', and ')}` : SOURCES[source]}.`,
      mailId,
    }));
  return { text: `What Radar knows of ${subjects[0]?.title}`, because };
}

const FIRST_EVENTS = new Map([
  ['question', 'question.asked'],
  ['plan', 'plan.made'],
  ['notice', 'notice.raised'],
]);

/** Why is this so? Each reason that has an id can be asked the same in turn. */
export async function why(space: Space, subject: string): Promise<Explanation> {
  const { read } = space;
  const [kind = '', id = '', ...rest] = subject.split(':');
  const [name, { timeZone: zone }] = [rest.join(':'), await read.account.get()];
  switch (kind) {
    case 'mail':
      return explainAbsence(read, id);
    case 'person':
      return explainPerson(space, id);
    case 'setting':
      return explainSetting(read, name, (await entryAt(read, Number(id))).number, zone);
    case 'ground': {
      const explanation = await explainGround(read, (await entryAt(read, Number(id))).number, rest);
      if (!explanation) throw missing();
      return explanation;
    }
    case 'task':
      return explainTask(read, await taskById(read, id), zone);
    case 'field':
      return explainField(read, await taskById(read, id), name, zone);
    case 'rank':
      return explainRank(read, await taskById(read, id));
    case 'standing':
      return explainStanding(read, await taskById(read, id), zone);
    default: {
      const type = FIRST_EVENTS.get(kind);
      const number = kind === 'event' ? Number(id) : type && (await read.events.find(type, id))[0]?.number;
      return explainEvent(read, await entryAt(read, number || 0), zone);
    }
  }
}
