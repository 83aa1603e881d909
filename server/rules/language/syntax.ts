// A rule as it is understood. Every wording of one meaning gives the same tree.

export type Unit = 'minute' | 'hour' | 'day' | 'working day' | 'week' | 'month';
export type Operator = '+' | '-' | '*' | '/' | 'after' | 'before' | 'at';

/** `label` tells two objects of one type apart, as in "the timezone (T)". */
export interface Reference {
  is: 'object';
  type: string;
  label?: string;
}

export interface Attribute {
  is: 'attribute';
  name: string;
  of: Expression;
}

export type Expression =
  | { is: 'text'; text: string }
  | { is: 'number'; value: number }
  | { is: 'duration'; amount: number; unit: Unit }
  | { is: 'clock'; minutes: number }
  | { is: 'date'; date: string }
  /** A word with a meaning of its own, such as "tomorrow" or "my manager". */
  | { is: 'word'; word: string }
  | Reference
  | Attribute
  | { is: 'every'; type: string; label?: string; where?: Condition }
  | { is: 'list'; items: Expression[] }
  | { is: 'operation'; operator: Operator; left: Expression; right: Expression }
  | { is: 'call'; name: string; values: Expression[] }
  /** Only between parsing and resolving: a noun that may be an object, an attribute or plain text. */
  | { is: 'noun'; name: string; written: string; article?: 'the' | 'a'; label?: string };

export type Comparison =
  | 'equals'
  | 'less'
  | 'more'
  | 'at most'
  | 'at least'
  | 'between'
  | 'within'
  | 'in'
  | 'contains'
  | 'starts'
  | 'ends'
  | 'known'
  | 'empty';

/** Of a value that is not known, a test is false with `negated` and without. */
export interface Test {
  is: 'test';
  left: Expression;
  comparison: Comparison;
  negated: boolean;
  right?: Expression;
}

export type Condition =
  | Test
  | { is: 'all' | 'any'; of: Condition[] }
  | { is: 'not'; of: Condition }
  | { is: 'exists'; type: string; label?: string; where?: Condition };

/** A word such as "Friday" or "morning", or minutes of the day. `or` says that "or" came before it. */
export interface TimesPart {
  or: boolean;
  word?: string;
  from?: number;
  until?: number;
}

export type Verdict = 'ask' | 'confirm' | 'dismiss' | 'complete';

export type Action =
  /** A `conclude` is only tried when its attribute is wanted. */
  | { do: 'set' | 'conclude'; target: Expression; value: Expression; certainty?: number }
  | { do: 'add' | 'remove'; target: Expression; value: Expression }
  | { do: 'forget' | 'deduce' | 'delete'; target: Expression }
  | { do: 'create'; type: string; values: { name: string; value: Expression }[] }
  | { do: 'decide'; verdict: Verdict; target: Expression }
  | { do: 'tell'; text?: Expression }
  | { do: 'remind'; at: Expression; text?: Expression }
  | { do: 'schedule'; never: boolean; times: TimesPart[] }
  | { do: 'reply' | 'draft'; text: Expression }
  | { do: 'send'; text: Expression; to: Expression }
  | { do: 'forward'; to: Expression }
  | { do: 'stop' };

export const EVENTS = {
  arrives: 'a message arrives',
  sent: 'I send a message',
  created: 'a task is created',
  confirmed: 'a task gets confirmed',
  completed: 'a task is completed',
  dismissed: 'a task is dismissed',
  snoozed: 'a task is snoozed',
  chased: 'a task is chased',
  overdue: 'a task becomes overdue',
  calendar: 'my calendar changes',
  start: 'the rule starts',
} as const;
export type EventName = keyof typeof EVENTS;

export type Trigger =
  | { on: EventName }
  | { on: 'days'; days: string[]; at: number }
  | { on: 'interval'; amount: number; unit: Unit }
  | { on: 'date'; date: string; at: number };

export interface Rule {
  name?: string;
  trigger?: Trigger;
  condition?: Condition;
  actions: Action[];
  otherwise?: Action[];
}

export type Node = Expression | Condition;

/** Calls `visit` for every expression, condition and action inside a part of a rule, the outermost first. */
export function walk(part: unknown, visit: (node: Node | (Action & { is?: undefined })) => void): void {
  if (typeof part !== 'object' || part === null) return;
  if ('is' in part || 'do' in part) visit(part as Node);
  for (const inner of Object.values(part)) walk(inner, visit);
}

export function joined(is: 'all' | 'any', conditions: Condition[]): Condition {
  const of = conditions.flatMap((one) => (one.is === is ? one.of : one));
  return of.length === 1 && of[0] ? of[0] : { is, of };
}

export const the = (type: string, label?: string): Reference => ({ is: 'object', type, ...(label && { label }) });
export const attribute = (name: string, of: Expression): Attribute => ({ is: 'attribute', name, of });
export const word = (text: string): Expression => ({ is: 'word', word: text });

/** The name under which an object is bound while a rule runs. */
export const keyOf = ({ type, label }: { type: string; label?: string }): string => (label ? `${type}:${label}` : type);
