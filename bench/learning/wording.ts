/** Each topic has several names, not all of which share a word. */
export const TOPICS = {
  budget: ['the budget', 'the budget forecast', 'next year’s spending plan', 'the cost figures'],
  hiring: ['the hiring plan', 'the candidate shortlist', 'the interview schedule', 'the candidate feedback'],
  surveys: ['the staff survey', 'the canteen survey', 'the engagement questionnaire', 'the survey answers'],
  timesheets: ['the timesheet', 'the March timesheet', 'last week’s hours', 'the overtime timesheet'],
  contracts: ['the supplier contract', 'the contract renewal', 'the licence agreement', 'the revised terms'],
  parties: ['the summer party', 'the party menu', 'the leaving drinks', 'the team picnic'],
  releases: ['the release notes', 'the release checklist', 'the launch plan', 'the rollout schedule'],
  training: ['the compliance training', 'the training plan', 'the safety course', 'the course material'],
  customers: ['the customer complaint', 'the customer proposal', 'the client pitch', 'the account plan'],
  travel: ['the travel booking', 'the travel expenses', 'the hotel receipts', 'the Lisbon itinerary'],
  audits: ['the audit findings', 'the audit evidence', 'the risk register', 'the controls report'],
  office: ['the office move', 'the desk plan', 'the parking list', 'the office supplies order'],
} as const;
export type Topic = keyof typeof TOPICS;

const VERBS = ['review', 'check', 'send over', 'update', 'sign off', 'look at', 'finish', 'comment on'];

/** `{do}` is a verb, `{it}` a name of the topic, and `{when}` a deadline or nothing. */
export const WORDING = {
  request: {
    share: 0.5,
    verbs: VERBS,
    description: '{do} {it}',
    sentences: [
      'Could you {do} {it}{when}?',
      'Please {do} {it}{when}.',
      'Would you be able to {do} {it}{when}?',
      'I need you to {do} {it}{when}.',
      'When you get a moment, {do} {it}.',
      'It would help a lot if you could {do} {it}{when}.',
      'A reminder to {do} {it}{when}, thanks.',
      'Any chance you can {do} {it}{when}?',
    ],
  },
  meeting: {
    share: 0.2,
    verbs: ['discuss', 'go through', 'talk about', 'review'],
    description: 'meet to {do} {it}',
    sentences: [
      'Can we meet{when} to {do} {it}?',
      'Let’s find half an hour to {do} {it}.',
      'Do you have time for a call to {do} {it}?',
      'I’d like to get together{when} and {do} {it}.',
      'Shall we sit down and {do} {it}?',
    ],
  },
  commitment: {
    share: 0.12,
    verbs: VERBS,
    description: '{do} {it}',
    sentences: ['I’ll {do} {it}{when}.', 'Leave it with me, I will {do} {it}.', 'I can {do} {it}{when}.'],
  },
  waiting: {
    share: 0.12,
    verbs: VERBS,
    description: 'wait for {who} to {do} {it}',
    sentences: ['I’m going to {do} {it}{when}.', 'We will {do} {it}{when}.', 'I should be able to {do} {it}{when}.'],
  },
  'record-update': {
    share: 0.06,
    verbs: ['correct', 'change', 'fix'],
    description: '{do} the entry for {who} in {it}',
    sentences: [
      'My details in {it} are wrong, can you {do} them?',
      'Please {do} my phone number in {it}.',
      'My name is misspelt in {it} and someone should {do} it.',
    ],
  },
} as const;
export type AskType = keyof typeof WORDING;

export const DEADLINES = ['', '', '', ' by Friday', ' today', ' this week', ' before the end of the month'];

export const FIRST_NAMES = `Asha Bo Carmen Dev Elin Farid Grace Hugo Ines Jun Kofi Lena
  Mateo Nour Oleg Priya Quinn Rosa Sami Tess Umar Vera Wen Yara`.split(/\s+/);
