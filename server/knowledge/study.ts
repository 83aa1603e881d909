import type { Fact } from '../../core/knowledge.ts';
import type { Mail } from '../../core/mail.ts';
import { byRadar, type Commit, type Space, type Subscriber, type Transaction } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import { Findings, peopleShownBy } from './findings.ts';
import { hold } from './learn.ts';
import { World } from './world.ts';

/** The last event of the log that has been looked at. */
const STUDIED: Slot<number> = { key: 'knowledge.studied', initial: 0 };
const EVENTS_AT_ONCE = 300;

/** Mail is studied in batches, which keeps an import cheap, and before it makes tasks, which then gain by it. */
const requestStudy = (tx: Transaction): Promise<void> =>
  tx.work.add({ key: 'study', job: { kind: 'study' }, lane: 'tasks', runAt: tx.now });

export const studyNewMail: Subscriber = async (tx, { type }) => {
  if (type === 'mail.read') await requestStudy(tx);
};

const isByAPerson = ({ forged, byRadar, category }: Mail): boolean =>
  !forged && !byRadar && (category === 'personal' || category === 'invitation');

/** Learns from the mail that has been read since the last time. */
export async function studyMail(space: Space): Promise<Commit> {
  const events = await space.read.events.after(await space.read.memory.get(STUDIED), EVENTS_AT_ONCE);
  const mails: Mail[] = [];
  for (const { type, cause } of events) {
    const mail = type === 'mail.read' && cause.message ? await space.read.mail.get(cause.message) : undefined;
    if (mail && isByAPerson(mail)) mails.push(mail);
  }
  const people = mails.flatMap(peopleShownBy).map(({ email }) => email);
  const findings = new Findings(space, await World.of(space, people));
  for (const mail of mails) await findings.study(mail);

  const backlog = new Set(mails.filter((mail) => mail.backlog).map(({ id }) => id));
  const isOld = ({ mailId = '' }: Fact): boolean => backlog.has(mailId);
  const [old, fresh] = [findings.facts.filter(isOld), findings.facts.filter((fact) => !isOld(fact))];
  return async (tx) => {
    await hold(tx, old, byRadar(), true);
    await hold(tx, fresh, byRadar(), false);
    const last = events.at(-1);
    if (last) await tx.memory.set(STUDIED, last.number);
    if (events.length === EVENTS_AT_ONCE) await requestStudy(tx);
  };
}
