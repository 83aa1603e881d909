import type { Message } from '../../core/message.ts';
import type { ReadingContext } from '../../core/reading.ts';

export const johnsContext: ReadingContext = {
  me: { email: 'john@corp.example', aliases: [], name: 'John Ames', timeZone: 'America/New_York' },
  own: false,
  people: [],
  rooms: [],
};

export const sampleMail = (fields: Partial<Message> = {}): Message => ({
  messageId: '<1@a.example>',
  references: [],
  subject: 'Pallets',
  from: { name: 'Fred Becker', email: 'fred@a.example' },
  to: [{ email: 'john@corp.example' }],
  cc: [],
  replyTo: [],
  sentAt: null,
  utcOffset: null,
  text: null,
  html: null,
  headers: [],
  attachments: [],
  encrypted: false,
  ...fields,
});
