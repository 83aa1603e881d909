const OPEN_STATES = ['CREATED', 'READY', 'ASSIGNED', 'RUNNING', 'SUSPENDED', 'HIBERNATED', 'ERROR'] as const;
export const CLOSED_STATES = ['COMPLETED', 'CANCELLED', 'FAILED', 'DELETED'] as const;
export const STATES = [...OPEN_STATES, ...CLOSED_STATES] as const;
export type TaskState = (typeof STATES)[number];

export const isOpen = (state: TaskState): boolean => OPEN_STATES.some((open) => open === state);

type Edges = readonly [from: readonly TaskState[], to: readonly TaskState[]];

/** Table 2 of Garlan and Schmerl, "The RADAR Architecture for Personal Cognitive Assistance". */
const PAPER: Edges[] = [
  [['CREATED'], ['READY', 'DELETED']],
  [['READY'], ['ASSIGNED', 'DELETED']],
  [['ASSIGNED'], ['RUNNING', 'ERROR']],
  [['RUNNING'], ['SUSPENDED', 'CANCELLED', 'COMPLETED', 'FAILED', 'DELETED', 'ERROR']],
  [['SUSPENDED'], ['RUNNING']],
];

const OURS: Edges[] = [
  [STATES, ['READY']], // corrected, retyped, reassigned, retried or reopened
  [OPEN_STATES, ['COMPLETED', 'CANCELLED', 'DELETED']], // by the user, or by later mail
  [['ASSIGNED', 'RUNNING'], ['CREATED']], // needs confirming again
  [['ASSIGNED', 'RUNNING'], ['HIBERNATED']], // its specialist is away
  [['HIBERNATED'], ['ASSIGNED', 'RUNNING']],
];

export const mayChange = (from: TaskState, to: TaskState): boolean =>
  [...PAPER, ...OURS].some(([sources, targets]) => sources.includes(from) && targets.includes(to));

/** The user has not confirmed it, or has taken it over. Its specialist may see it settled, and does nothing about it. */
export const isOnlyWatched = (state: TaskState): boolean => state === 'CREATED' || state === 'SUSPENDED';
