import { TASK_TYPES, typeInWords } from '../../../core/task.ts';

// Radar's objects and their attributes. `world/` gives them their values.

export type Kind = 'text' | 'number' | 'flag' | 'time' | 'length' | 'person' | 'people' | 'list' | 'message' | 'task';

/** The kind of value, then other names for the attribute. A `!` marks one that rules may set. */
type Entry = `${Kind}${'' | '!'}${'' | ` ${string}`}`;

const TASK = {
  type: 'text! kind',
  description: 'text! title,name,text',
  'due date': 'time! due,deadline,due time,date',
  priority: 'text! urgency,importance',
  confidence: 'number certainty,score',
  originator: 'person sender,requester,asker,author,organiser,organizer',
  state: 'text status',
  message: 'message source',
  evidence: 'text',
  age: 'length',
  chases: 'number chase count',
  pinned: 'flag!',
  snooze: 'time! snooze time',
  'blocked time': 'length!',
  id: 'text',
} as const;

export const OBJECTS = {
  message: {
    sender: 'person author,originator',
    recipients: 'people recipient',
    'to list': 'people addressees',
    cc: 'people cc list,copied',
    subject: 'text title,subject line',
    text: 'text body,content,contents',
    time: 'time date,arrival time,sent time,sent date,received time',
    importance: 'text priority',
    attachments: 'list attachment',
    labels: 'list label,sensitivity',
    kind: 'text category,type',
    domain: 'text',
    tasks: 'list',
    id: 'text',
  },
  task: TASK,
  meeting: {
    ...TASK,
    length: 'length! duration',
    attendees: 'people! attendee,participants,guests,people',
    topic: 'text! subject',
    location: 'text! place',
    room: 'flag!',
    online: 'flag!',
    action: 'text',
    start: 'time start time,time',
  },
  person: {
    name: 'text',
    address: 'text email,email address,mail address',
    domain: 'text',
    manager: 'person boss',
    relation: 'text relationship',
    groups: 'list group',
    'time zone': 'text timezone,zone',
    building: 'text',
    sender: 'person',
  },
  calendar: {
    entries: 'list events,meetings,appointments',
    'busy time': 'length',
    'next entry': 'time next meeting,next event',
    status: 'text state',
  },
  entry: {
    subject: 'text title,name',
    start: 'time start time,time,date',
    end: 'time end time',
    length: 'length duration',
    organiser: 'person organizer',
    attendees: 'people participants,guests',
    room: 'text location',
  },
  time: {
    weekday: 'text day',
    'time of day': 'time',
    hour: 'number',
    minute: 'number',
    date: 'time',
    month: 'text',
    year: 'number',
  },
} as const satisfies Record<string, Record<string, Entry>>;

export type ObjectType = keyof typeof OBJECTS;
export type AttributeOf<Type extends ObjectType> = keyof (typeof OBJECTS)[Type];

export interface Meaning {
  name: string;
  kind: Kind;
  settable: boolean;
}

function meaningsOf(entries: Record<string, Entry>): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const [name, entry] of Object.entries(entries)) {
    const [, kind, mark, others] = /^(\w+)(!?) ?(.*)$/.exec(entry) ?? [];
    const meaning = { name, kind: kind as Kind, settable: mark === '!' };
    for (const wording of [name, ...(others ? others.split(',') : [])]) meanings.set(wording, meaning);
  }
  return meanings;
}

/** By type, then by any of an attribute's names. */
export const MEANINGS = new Map(Object.entries(OBJECTS).map(([type, entries]) => [type, meaningsOf(entries)]));

const OTHER_NAMES = new Map(
  Object.entries({
    mail: 'message',
    email: 'message',
    'e mail': 'message',
    request: 'task',
    event: 'entry',
    appointment: 'entry',
    'calendar entry': 'entry',
  }),
);

export const canonicalType = (name: string): string | undefined => (MEANINGS.has(name) ? name : OTHER_NAMES.get(name));

export const singular = (name: string): string =>
  name
    .replace(/people$/, 'person')
    .replace(/ies$/, 'y')
    .replace(/(?<![sui])s$/, '');

/** What can be asked of any text or set. */
export const MEASURES = ['number', 'count', 'size', 'length', 'first', 'last', 'sum', 'certainty'];

/** With how many values each takes, where that is fixed. */
export const FUNCTIONS: Record<string, number | undefined> = {
  concat: undefined,
  substr: 3,
  substring: 3,
  lowercase: 1,
  uppercase: 1,
  trim: 1,
  item: 2,
  length: 1,
  replace: 3,
  number: 1,
  round: 1,
  min: undefined,
  max: undefined,
};

/** The values of those attributes that have only a few. */
export const ADJECTIVES: Record<'priority' | 'type', readonly string[]> = {
  priority: ['urgent', 'high', 'normal', 'low'],
  type: TASK_TYPES,
};

export const SAME_AS = new Map(
  Object.entries({
    important: 'high',
    medium: 'normal',
    highest: 'urgent',
    critical: 'urgent',
    lowest: 'low',
    unimportant: 'low',
    'high importance': 'important',
    ...Object.fromEntries(TASK_TYPES.map((type) => [typeInWords(type).toLowerCase(), type])),
  }),
);

/** What "the task is …" and the like can say without naming an attribute. */
export const QUALITIES = {
  task: [
    ...ADJECTIVES.priority,
    ...ADJECTIVES.type,
    'important',
    'overdue',
    'open',
    'done',
    'pinned',
    'confirmed',
    'online',
  ],
  message: [
    'important',
    'urgent',
    'reply',
    'forward',
    'external',
    'internal',
    'automated',
    'bulk',
    'newsletter',
    'invitation',
    'personal',
  ],
};
