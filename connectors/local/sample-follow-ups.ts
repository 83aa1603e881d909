import type { ScriptedThread } from './sample-script.ts';

/** Promises made and awaited, and asks that were answered or withdrawn. */
export const FOLLOW_UPS: ScriptedThread[] = [
  {
    key: 'pilot-figures',
    subject: 'How did the pilot homes do?',
    mails: [
      {
        sent: [4, '10:30'],
        from: 'hugh',
        text: () => `Dear Noor,

Could you send me the energy figures for the twelve pilot homes? Our treasurer believes nothing that is not in a table.

Best wishes,
Hugh`,
      },
      {
        sent: [4, '13:10'],
        from: 'noor',
        text: ({ day }) => `Dear Hugh,

Of course. Two meters are still to be read, so I will send you the full table by ${day(3)}.

Noor`,
      },
    ],
  },
  {
    key: 'press-quote',
    subject: 'Press release',
    mails: [
      {
        sent: [2, '09:20'],
        from: 'noor',
        to: ['yasmin'],
        text: ({ day }) => `Yasmin,

The release reads well, all but the paragraph in which I am "thrilled". I'll write you a better quote by ${day(4)}.

Noor`,
      },
    ],
  },
  {
    key: 'contract',
    subject: 'Voigt supply contract',
    mails: [
      {
        sent: [5, '09:40'],
        from: 'noor',
        to: ['beatriz'],
        text: () => `Hi Beatriz,

Voigt have changed the liability clause again. Could you review clause 14 and tell me whether we can live with it?

Noor`,
      },
      {
        sent: [4, '11:05'],
        from: 'beatriz',
        text: ({ day }) => `Dear Noor,

So they have, and in a smaller font. I will send you my comments by ${day(2)}.

Beatriz`,
      },
    ],
  },
  {
    key: 'casing-quote',
    subject: 'Price for 2,000 casings',
    mails: [
      {
        sent: [6, '15:15'],
        from: 'noor',
        to: ['maren'],
        text: () => `Dear Maren,

The samples fit perfectly. Could you send us a quotation for 2,000 casings in white, including delivery?

Best regards,
Noor`,
      },
    ],
  },
  {
    key: 'noise',
    subject: 'Noise measurements',
    mails: [
      {
        sent: [7, '10:00'],
        from: 'noor',
        to: ['wen'],
        text: () => `Wen, can you send me the night-mode noise measurements? The planning officer is asking.

Noor`,
      },
      {
        sent: [6, '08:50'],
        from: 'wen',
        text: () => `Here they are: 35 dB(A) at three metres, and 38 during defrost. We had to measure twice because of a blackbird.

Wen`,
      },
      {
        sent: [6, '09:02'],
        from: 'noor',
        text: () => 'Just what I needed. Thank you, and my regards to the blackbird.',
      },
    ],
  },
  {
    key: 'headcount',
    subject: 'Contractor days',
    mails: [
      {
        sent: [7, '14:20'],
        from: 'teodor',
        text: () => `Hi Noor,

Can you tell me how many contractor days Firecrest used last month?

Teodor`,
      },
      {
        sent: [7, '15:35'],
        from: 'noor',
        text: () => `We used 31 days: 22 on firmware and 9 on the manuals.

Noor`,
      },
      { sent: [7, '15:48'], from: 'teodor', text: () => 'Perfect, thanks. That matches the invoices.' },
    ],
  },
  {
    key: 'trade-show',
    subject: 'Slides for the trade show',
    mails: [
      {
        sent: [5, '16:10'],
        from: 'yasmin',
        text: ({ day }) => `Hi Noor,

We have been offered a speaking slot. Could you put together five slides on the pilot by ${day(5)}?

Y`,
      },
      {
        sent: [3, '09:25'],
        from: 'yasmin',
        to: ['noor'],
        text: () => `Never mind the slides, they are no longer needed. The slot turned out to cost more than the stand.

Y`,
      },
    ],
  },
  {
    key: 'packaging',
    subject: 'Packaging proofs',
    mails: [
      {
        sent: [1, '10:20'],
        from: 'noor',
        to: ['oskar'],
        text: ({
          day,
        }) => `Oskar, could you get the packaging proofs from the printer by ${day(4)}? Last time the arrows pointed down.

Noor`,
      },
      {
        sent: [1, '10:41'],
        from: 'oskar',
        text: ({ day }) => `Will do. I'll have them on your desk by ${day(3)}, the right way up.

Oskar`,
      },
    ],
  },
  {
    key: 'van-dates',
    subject: 'Installer training dates',
    mails: [
      {
        sent: [4, '16:45'],
        from: 'noor',
        to: ['callum'],
        text: ({
          day,
        }) => `Callum, please send me the list of installer training dates by ${day(5)}, so that they can go in the launch pack.

Noor`,
      },
      {
        sent: [4, '16:46'],
        from: 'callum',
        subject: 'Automatic reply: Installer training dates',
        headers: { 'auto-submitted': 'auto-replied', 'x-auto-response-suppress': 'All' },
        text: ({
          day,
        }) => `I am out of the office until ${day(-2)}, mostly on roofs. For anything urgent, please call the service desk.

Callum Strachan`,
      },
    ],
  },
];
