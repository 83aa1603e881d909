import type { Mail } from '../../core/mail.ts';
import { isOwn } from '../../core/mail.ts';
import type { FoundTask } from '../../core/plug-in.ts';
import type { Proposal } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { earliest } from '../../core/time/instant.ts';
import { byRadar, type Commit, type Space, type Subscriber, type Transaction } from '../space.ts';
import type { NewWork } from '../store/work.ts';
import { queueTurn } from '../tasks/dispatch.ts';
import { changeTask, taskById } from '../tasks/manager.ts';
import { originOf } from '../tasks/origins.ts';
import { handOver } from '../tasks/reassign.ts';
import { limitsFor, verdictOn } from '../trust/limits.ts';
import type { JobOf } from '../work/job.ts';

// A plug-in reads a mail once it is stored, as a job. So it never sees what policy keeps unread, holds up no
// reading when it is away, and misses nothing.

/** Dated as the mail's own admission is, which it comes just before. */
const workOn = (tx: Transaction, mail: Mail, job: NewWork['job']): NewWork => ({
  job,
  lane: mail.backlog ? 'backlog' : 'mail',
  runAt: earliest(mail.sentAt, tx.now),
});

export const offerNewMail: Subscriber = async (tx, { type, cause: { message }, number }) => {
  const readers = type === 'mail.read' ? tx.specialists.all.filter(({ plugIn }) => plugIn?.extract) : [];
  const mail = readers.length > 0 && message ? await tx.mail.get(message) : undefined;
  if (mail?.status !== 'analysed' || mail.byRadar === 'ours') return;
  for (const { name } of readers)
    await tx.work.add(workOn(tx, mail, { kind: 'extract', plugIn: name, mailId: mail.id, cause: number }));
};

function proposalOf(mail: Mail, { replaces, ...found }: FoundTask): Proposal {
  const originator = (isOwn(mail) ? mail.to[0] : mail.from)?.email ?? '';
  const better = replaces === undefined ? undefined : mail.proposals[replaces];
  return { due: null, originator, evidence: [], assumed: [], ...better, contents: {}, ...found };
}

/** The plug-in was away when the mail came, and Radar's own reading has made a task since. One ask stays one task. */
async function readAgain(tx: Transaction, mail: Mail, index: number, proposal: Proposal): Promise<void> {
  const id = await tx.tasks.ownerOf(originOf(mail, index));
  const task = id === undefined ? undefined : await taskById(tx, id);
  if (task?.sourceId !== mail.id || !isOpen(task.state) || task.state === 'SUSPENDED') return;
  if (task.typedByUser.length > 0) return;
  const { type, description, due, contents, confidence } = proposal;
  if (task.state === 'CREATED')
    await changeTask(tx, task, { type, description, due, contents, contentsVersion: 0 }, byRadar({ message: mail.id }));
  else if (verdictOn(confidence, limitsFor(tx.user.settings, type)) === 'go-ahead')
    await handOver(tx, task, { type, description, due, contents });
}

async function propose(tx: Transaction, { mailId, cause }: JobOf<'extract'>, found: FoundTask[]): Promise<void> {
  const mail = await tx.mail.get(mailId);
  if (!mail || found.length === 0) return;
  const proposals = [...mail.proposals];
  for (const one of found) {
    const proposal = proposalOf(mail, one);
    // A reading too weak to make a task must not cost the user the one that it would replace.
    const stands = verdictOn(proposal.confidence, limitsFor(tx.user.settings, proposal.type)) !== 'drop';
    const index =
      stands && one.replaces !== undefined && mail.proposals[one.replaces] ? one.replaces : proposals.length;
    proposals[index] = proposal;
    await readAgain(tx, mail, index, proposal);
  }
  await tx.mail.update({ ...mail, proposals });
  for (const task of await tx.tasks.inThreadOf(mailId)) {
    if (isOpen(task.state)) await queueTurn(tx, { taskId: task.id }, { kind: 'mail' }, byRadar({ event: cause }));
  }
  await tx.work.add(workOn(tx, mail, { kind: 'admit', mailId, cause, again: true }));
}

export async function extractWithPlugIn(job: JobOf<'extract'>, space: Space): Promise<Commit> {
  const roster = await space.specialists();
  const [plugIn, mail] = [roster.named(job.plugIn)?.plugIn, await space.read.mail.get(job.mailId)];
  if (!plugIn?.extract || mail?.status !== 'analysed') return async () => {};
  if (plugIn.isDown()) return (tx) => tx.work.add({ ...workOn(tx, mail, job), held: true });
  const found = await plugIn.extract({
    mail,
    body: (await space.read.mail.body(mail.id)) ?? [],
    me: await space.read.account.get(),
    ownSettings: roster.switchOf(job.plugIn)?.settings ?? {},
  });
  return (tx) => propose(tx, job, found);
}
