import type { ScriptedThread } from './sample-script.ts';

/** Mail from machines and lists, mail that asks nothing, and one in another language. */
export const NOTICES: ScriptedThread[] = [
  {
    key: 'approval',
    subject: 'Approval required: purchase order 4471',
    mails: [
      {
        sent: [1, '07:30'],
        from: 'purchasing',
        headers: { 'auto-submitted': 'auto-generated' },
        text: ({ day }) => `Purchase order 4471 is waiting for your approval.

Requested by: Wen Jiang
Supplier: Meridian Test Labs
Item: Cold chamber, five days

Please approve or reject it in the purchasing portal by ${day(4)}.

This message was sent automatically. Replies are not read.`,
      },
    ],
  },
  {
    key: 'newsletter',
    subject: 'Is your flow temperature too high?',
    mails: [
      {
        sent: [3, '06:00'],
        from: 'digest',
        headers: {
          'list-id': '<weekly.warmfront.example>',
          'list-unsubscribe': '<https://warmfront.example/unsubscribe>',
          precedence: 'bulk',
        },
        text: () => `THE WARM FRONT
Your weekly read on home heating

This week: why most radiators are bigger than you think, a village that shares one borehole, and the return of the hot water tank.

Have you got a story for us? Tell us about it! And don't forget to book your place at our spring forum today.

You receive this because you subscribed. Unsubscribe: https://warmfront.example/unsubscribe`,
      },
    ],
  },
  {
    key: 'visit',
    subject: 'Werksbesuch im nächsten Monat',
    mails: [
      {
        sent: [2, '11:35'],
        from: 'maren',
        text: () => `Liebe Frau Castellan,

wir würden uns freuen, Sie zum Anlauf der Serienfertigung bei uns im Werk zu begrüßen. Könnten Sie mir mitteilen, mit wie vielen Personen Sie anreisen möchten? Für Sicherheitsschuhe und Kuchen ist gesorgt.

Mit freundlichen Grüßen
Maren Voigt`,
      },
    ],
  },
  {
    key: 'patent',
    subject: 'The valve patent is granted',
    mails: [
      {
        sent: [5, '12:00'],
        from: 'ingrid',
        to: ['everyone'],
        text: () => `Everyone,

After three years and one very patient examiner, the valve patent was granted this morning. Congratulations to Wen and the lab. There is cake in the second-floor kitchen, or there was at the time of writing.

Ingrid`,
      },
      {
        sent: [5, '12:18'],
        from: 'noor',
        to: ['wen'],
        text: () => 'Richly deserved, Wen. I remember the version made of garden hose.',
      },
    ],
  },
  {
    key: 'pallets',
    subject: 'Pilot units have arrived',
    mails: [
      {
        sent: [3, '15:05'],
        from: 'oskar',
        text: () => `Just so you know, the last six pilot units reached the warehouse today, undamaged. I have booked them in, so there is nothing for you to do.

Let me know if you have any questions.

Oskar`,
      },
    ],
  },
  {
    key: 'thanks',
    subject: 'Yesterday',
    mails: [
      {
        sent: [6, '17:20'],
        from: 'ingrid',
        text: () => `You handled the distributors well. They came in asking for a discount and left asking for a delivery date.

Ingrid`,
      },
    ],
  },
];
