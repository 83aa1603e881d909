import { reviewAfterLearning } from './access/review.ts';
import { tidyAfterTask } from './actions/tidy.ts';
import { auditActions } from './admin/audit-log.ts';
import { noticeDeletion } from './dialog/deleted-mail.ts';
import { countConfirmations } from './dialog/review.ts';
import { watchItself } from './expectations/own.ts';
import { afterReversal } from './history/transform.ts';
import { studyNewMail } from './knowledge/study.ts';
import { wakeMirrors } from './mirror/changes.ts';
import { releasePeers } from './peers/peers.ts';
import { offerNewMail } from './plugin-host/extract.ts';
import { rankAfterChange } from './priority/reranking.ts';
import { wakeRules } from './rules/occasions.ts';
import { watchForHabits } from './rules/proposals.ts';
import type { Subscriber } from './space.ts';
import { wakeSpecialists } from './tasks/dispatch.ts';
import { reassignAfterSwitch } from './tasks/reassign.ts';
import { wakeParent } from './tasks/subtasks.ts';
import { unparkWithMailbox } from './work/unpark.ts';

/** Everything that follows from an event in the log. */
export const SUBSCRIBERS: readonly Subscriber[] = [
  studyNewMail,
  offerNewMail,
  wakeSpecialists,
  reassignAfterSwitch,
  wakeParent,
  releasePeers,
  tidyAfterTask,
  afterReversal,
  wakeMirrors,
  rankAfterChange,
  unparkWithMailbox,
  countConfirmations,
  watchItself,
  noticeDeletion,
  wakeRules,
  watchForHabits,
  reviewAfterLearning,
  auditActions,
];
