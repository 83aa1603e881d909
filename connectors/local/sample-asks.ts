import type { ScriptedThread } from './sample-script.ts';

/** Things that people want from the user: some plain, some less so. */
export const ASKS: ScriptedThread[] = [
  {
    key: 'board-update',
    subject: 'Firecrest update for the board',
    mails: [
      {
        sent: [0, '08:12'],
        from: 'ingrid',
        text: ({ day }) => `Noor,

The board has given Firecrest ten minutes, which is ten more than last time. Could you write a one-page launch update for me by ${day(2)}? Dates and risks only. They have seen the photographs.

Ingrid`,
      },
    ],
  },
  {
    key: 'forecast',
    subject: 'Closing the quarter: three things',
    mails: [
      {
        sent: [1, '14:05'],
        from: 'teodor',
        text: ({ day }) => `Hi Noor,

It is that time again, I'm afraid.

Please update the Firecrest lines in the forecast by ${day(3)}. Could you also approve Oskar's travel claim? And can you tell me which cost centre the pilot units belong to?

Thanks,
Teodor

Teodor Vasile | Finance Partner | Tidewell`,
      },
    ],
  },
  {
    key: 'installer-guide',
    subject: 'Installer guide, chapter 4',
    mails: [
      {
        sent: [6, '11:20'],
        from: 'callum',
        text: () => `Hi Noor,

I have rewritten the commissioning chapter after watching two installers get lost in it. Would you review the new version before it goes to the printer?

Callum`,
      },
      {
        sent: [1, '09:15'],
        from: 'callum',
        to: ['noor'],
        text: ({
          day,
        }) => `Sorry to chase, Noor. The printer has now given us a slot, so I need your review of the chapter by ${day(1)}.

Callum`,
      },
    ],
  },
  {
    key: 'launch-notes',
    subject: 'Notes from the launch review',
    mails: [
      {
        sent: [2, '16:30'],
        from: 'oskar',
        to: ['noor', 'wen', 'yasmin', 'callum'],
        cc: ['ingrid'],
        text: ({ day }) => `Hello all,

A short one today. We kept the launch date and dropped the graphite finish.

Actions:
- Wen: freeze the controller firmware by ${day(4)}
- Noor: circulate the revised risk register by ${day(5)}
- Yasmin: reshoot the brochure cover in white
- Noor: confirm the first production volume with the factory
- Callum: book the training van

Oskar`,
      },
    ],
  },
  {
    key: 'warranty',
    subject: 'Warranty wording',
    mails: [
      {
        sent: [3, '12:40'],
        from: 'beatriz',
        text: () => `Dear Noor,

The brochure promises seven years and the warranty card says five. It may be nothing more than an old template, but it might be worth a look on your side at some point.

Kind regards,
Beatriz

This message is confidential and may be privileged. If it has reached you in error, please tell the sender and delete it.`,
      },
    ],
  },
  {
    key: 'case-study',
    subject: 'A thought about Ashgrove',
    mails: [
      {
        sent: [2, '10:10'],
        from: 'yasmin',
        text: () => `Noor, the tenant who knitted a cover for her heat pump has made my week. There is a case study in that estate. I wonder whether Hugh would be up for it, and you know him better than I do.

Y`,
      },
    ],
  },
  {
    key: 'spares',
    subject: 'Spare fan motors',
    mails: [
      {
        sent: [1, '11:45'],
        from: 'callum',
        to: ['wen'],
        cc: ['noor'],
        text: ({
          day,
        }) => `Wen, can you send me the part numbers for both fan motors by ${day(2)}? I want spares on the vans before launch.

Noor is copied for information only.

Callum`,
      },
    ],
  },
  {
    key: 'tenant-leaflet',
    subject: 'Leaflet for our tenants',
    mails: [
      {
        sent: [1, '15:50'],
        from: 'hugh',
        isHtml: true,
        text: ({ day }) => `<html><body style="font-family: Calibri, sans-serif">
<p>Dear Noor,</p>
<p>Our draft leaflet answers the questions that tenants ask most:</p>
<ul><li>Why the radiators feel cooler than before</li><li>What the bills should look like in winter</li></ul>
<p>Please check the running costs on page 2 by <b>${day(6)}</b>. We would hate to print a promise that you never made.</p>
<p>Best wishes,<br>Hugh</p>
<p style="color: #666; font-size: 9pt">Hugh Pemberton<br>Head of Property, Ashgrove Housing</p>
</body></html>`,
      },
    ],
  },
  {
    key: 'grant',
    subject: 'FW: Is Firecrest eligible for the grant?',
    mails: [
      {
        sent: [3, '17:40'],
        from: 'ingrid',
        text: () => `Noor, can you answer this one? You know the rules better than I do.

________________________________
From: Hugh Pemberton <hugh.pemberton@ashgrove.example>
To: Ingrid Solberg <ingrid@tidewell.example>
Subject: Is Firecrest eligible for the grant?

Dear Ingrid,

Will the new model be on the approved list in time for our grant application?

Hugh`,
      },
    ],
  },
  {
    key: 'shipment',
    subject: 'Test units held at the depot',
    mails: [
      {
        sent: [0, '09:34'],
        from: 'folake',
        headers: { importance: 'high' },
        text: () => `Hello Noor,

The carrier will not release your two test units without a signed refrigerant declaration. Please sign the form and return it to me as soon as possible, or we will lose the cold chamber.

Folake Adeyemi
Meridian Test Labs`,
      },
    ],
  },
];
