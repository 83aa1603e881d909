import { reviewAccess } from '../access/review.ts';
import { advancePlan } from '../actions/advance.ts';
import { pickUp } from '../attend.ts';
import { checkCalendar } from '../calendar/check.ts';
import { withdrawForDeleted } from '../dialog/deleted-mail.ts';
import { closePrompt } from '../dialog/prompt.ts';
import { review } from '../expectations/review.ts';
import { dropOldBodies } from '../intake/bodies.ts';
import { syncAhead, syncMail } from '../intake/sync.ts';
import { syncNow } from '../intake/wake.ts';
import { refreshDirectory } from '../knowledge/refresh.ts';
import { studyMail } from '../knowledge/study.ts';
import { followFlag } from '../mirror/flags.ts';
import { mirrorLabels } from '../mirror/labels.ts';
import { mirrorTodo } from '../mirror/todo.ts';
import { deliverAnswer, deliverRelease, deliverRequest } from '../peers/peers.ts';
import { extractWithPlugIn } from '../plugin-host/extract.ts';
import { withholdStored } from '../policy/follow.ts';
import { applyRetention } from '../policy/retention.ts';
import { rerank } from '../priority/reranking.ts';
import { resumeRule } from '../rules/answers.ts';
import { remind, runOccasion } from '../rules/occasions.ts';
import { announceProposals } from '../rules/proposals.ts';
import type { Commit, Space } from '../space.ts';
import { reassignTasks } from '../tasks/reassign.ts';
import { unsnooze } from '../tasks/snooze.ts';
import { takeTurn, takeWatch } from '../tasks/turn.ts';
import { admit } from '../trust/admit.ts';
import type { Job, JobOf } from './job.ts';

interface Handler<Kind extends Job['kind']> {
  /** Completes "Radar could not …". */
  gloss: string;
  /** It runs even for a user whom Radar no longer serves, as deleting must. */
  forEveryone?: true;
  /** Reads and decides, taking as long as it needs. What it returns commits together with the job's removal. */
  prepare(job: JobOf<Kind>, space: Space): Promise<Commit>;
}

const HANDLERS: { [Kind in Job['kind']]: Handler<Kind> } = {
  resume: { gloss: 'pick up after a restart', forEveryone: true, prepare: async (job) => (tx) => pickUp(tx, job) },
  'sync-ahead': { gloss: 'look for new mail during the first import', prepare: (_, space) => syncAhead(space) },
  sync: { gloss: 'read new mail', prepare: (_, space) => syncMail(space) },
  'mail-came': { gloss: 'read new mail', prepare: async () => syncNow },
  'drop-bodies': { gloss: 'drop the text of old mail', forEveryone: true, prepare: async () => dropOldBodies },
  withhold: {
    gloss: 'drop the text of mail that it may not read',
    forEveryone: true,
    prepare: async (job) => (tx) => withholdStored(tx, job),
  },
  retain: {
    gloss: 'delete what is older than your organisation keeps',
    forEveryone: true,
    prepare: (_, space) => applyRetention(space),
  },
  flag: { gloss: "follow a message's flag", prepare: async (job) => (tx) => followFlag(tx, job) },
  'mirror-label': { gloss: 'keep its categories up to date', prepare: (_, space) => mirrorLabels(space) },
  'mirror-todo': { gloss: 'keep To Do up to date', prepare: (_, space) => mirrorTodo(space) },
  admit: { gloss: 'make tasks from a message', prepare: admit },
  turn: { gloss: 'work on a task', prepare: takeTurn },
  watch: { gloss: "do a specialist's routine work", prepare: takeWatch },
  reassign: { gloss: 'pause or resume the tasks of a specialist', prepare: async () => reassignTasks },
  extract: { gloss: 'have a plug-in read a message', prepare: extractWithPlugIn },
  act: { gloss: 'carry out an action', prepare: advancePlan },
  review: { gloss: 'look at what is overdue', prepare: async (job) => (tx) => review(tx, job) },
  calendar: { gloss: 'look at your calendar', prepare: (_, space) => checkCalendar(space) },
  'mail-deleted': {
    gloss: 'withdraw its questions about deleted mail',
    prepare: async (job) => (tx) => withdrawForDeleted(tx, job.mailId),
  },
  'lapse-prompt': {
    gloss: 'put a prompt away',
    prepare: async (job) => (tx) => closePrompt(tx, job.promptId, 'ignored'),
  },
  'review-access': { gloss: 'check who may see your tasks', prepare: (_, space) => reviewAccess(space) },
  directory: { gloss: 'read the directory', prepare: (_, space) => refreshDirectory(space) },
  study: { gloss: 'learn about people from your mail', prepare: (_, space) => studyMail(space) },
  rank: { gloss: 'put your tasks in order', prepare: (_, space) => rerank(space) },
  'ask-peer': { gloss: "reach a colleague's Radar", prepare: deliverRequest },
  'release-peer': { gloss: 'take back a question to a colleague', prepare: deliverRelease },
  'answer-peer': { gloss: "answer a colleague's Radar", prepare: deliverAnswer },
  rules: { gloss: 'run your rules', prepare: runOccasion },
  'rule-proposals': { gloss: 'look for rules to suggest', prepare: (_, space) => announceProposals(space) },
  'rule-answer': { gloss: 'go on with a rule after your answer', prepare: resumeRule },
  'rule-reminder': { gloss: 'give you a reminder', prepare: async (job) => (tx) => remind(tx, job) },
  unsnooze: { gloss: 'bring back a snoozed task', prepare: async (job) => (tx) => unsnooze(tx, job.taskId) },
};

export const handlerOf = <Kind extends Job['kind']>(job: { kind: Kind }): Handler<Kind> => HANDLERS[job.kind];
