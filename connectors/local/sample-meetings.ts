import type { ScriptedThread } from './sample-script.ts';

/** Meetings to arrange, with colleagues and with outsiders. */
export const MEETINGS: ScriptedThread[] = [
  {
    key: 'defrost',
    subject: 'Defrost cycle',
    mails: [
      {
        sent: [0, '08:47'],
        from: 'wen',
        cc: ['callum'],
        text: ({ nextWeek }) => `Hi Noor,

We have two fixes for the defrost noise, one quick and one right. Can you set up 45 minutes with Callum and me ${nextWeek} to choose between them? We will need a room with a screen.

Wen`,
      },
    ],
  },
  {
    key: 'second-phase',
    subject: 'The next forty homes',
    mails: [
      {
        sent: [0, '09:05'],
        from: 'hugh',
        text: ({ nextWeek }) => `Dear Noor,

Good news: our trustees have approved the second phase. Could we meet for an hour ${nextWeek} to go through the schedule? Any day but Wednesday would suit me.

Best wishes,
Hugh`,
      },
    ],
  },
  {
    key: 'objectives',
    subject: 'Half an hour on my objectives?',
    mails: [
      {
        sent: [1, '16:55'],
        from: 'oskar',
        text: ({ nextWeek }) => `Hi Noor,

Do you have half an hour ${nextWeek} to talk about my objectives? I would like to run the next pilot myself, and I have been rehearsing the argument.

Oskar`,
      },
    ],
  },
  {
    key: 'launch-film',
    subject: 'Launch film',
    mails: [
      {
        sent: [0, '09:20'],
        from: 'yasmin',
        text: ({ day }) => `Hi Noor,

The first cut of the launch film is in, and the heat pump is the best actor in it. Can we meet for an hour on ${day(4)} in the morning to go through it? I am with the agency that afternoon.

Yasmin`,
      },
    ],
  },
  {
    key: 'budget-review',
    subject: 'Budget review',
    mails: [
      {
        sent: [0, '09:35'],
        from: 'teodor',
        text: ({ day }) => `Hi Noor,

The auditors have invited themselves, so I can no longer make our budget review on ${day(3)} at 11am. Could we reschedule it for ${day(5)}?

Teodor`,
      },
    ],
  },
  {
    key: 'test-plan',
    subject: 'Walking through the test plan',
    mails: [
      {
        sent: [2, '13:25'],
        from: 'folake',
        text: ({ day }) => `Hello Noor,

Before we start, I would like to take you through the test plan. Are you free for a 30-minute call on ${day(7)} at 2pm?

Folake Adeyemi
Meridian Test Labs`,
      },
    ],
  },
];
