import type { ActionKind } from '../../core/autonomy.ts';

export const KIND_LABELS: Record<ActionKind, string> = {
  draft: 'Leave drafts',
  send: 'Send mail',
  hold: 'Hold time in the calendar',
  book: 'Book meetings',
  move: 'Move meetings',
  cancel: 'Cancel meetings',
  respond: 'Answer invitations',
  'update-record': 'Update records',
  label: 'Set categories',
  todo: 'Keep tasks in To Do',
};
