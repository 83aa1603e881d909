import type { Proposal, Task } from '../../core/task.ts';
import { isOpen } from '../../core/task-states.ts';
import { withOffset } from '../../core/time/local-time.ts';

// Tasks as the command line and the simulator print them. These shapes are fixed.

export type ProposalLine = Pick<
  Proposal,
  'type' | 'description' | 'confidence' | 'due' | 'originator' | 'evidence' | 'assumed' | 'contents'
>;

export const proposalLine = (
  { type, description, confidence, due, originator, evidence, assumed, contents }: Proposal,
  zone: string,
): ProposalLine => ({
  type,
  description,
  confidence: Math.round(confidence * 1e4) / 1e4,
  due: due && withOffset(due, zone),
  originator,
  evidence,
  assumed,
  contents,
});

export type TaskLine = ProposalLine &
  Pick<Task, 'id' | 'state' | 'progress' | 'originatorName' | 'rankedFor' | 'pinned'>;

export const taskLine = (task: Task, zone: string): TaskLine => ({
  id: task.id,
  state: task.state,
  progress: task.progress,
  ...proposalLine(task, zone),
  originatorName: task.originatorName,
  ...(isOpen(task.state) && { rankedFor: task.rankedFor, pinned: task.pinned }),
});
