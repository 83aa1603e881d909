import { z } from 'zod';
import { READING_STATUSES } from '../reading.ts';
import { proposalSchema } from '../task.ts';
import { instantSchema } from '../time/instant.ts';
import type { RouteTable } from './route.ts';

/** Office.js gives no body above a million characters. A larger EML comes as fields, without its attachments. */
const LONGEST_BODY = 1_000_000;
const BODY_LIMIT = '8mb';

const address = z.string().toLowerCase().max(320);
const person = z.object({ name: z.string().max(1000).optional(), email: address });
const people = z.array(person).max(1000);
const messageId = z.string().max(1000).optional();

const draft = z.strictObject({
  subject: z.string().max(2000),
  to: people,
  cc: people,
  html: z.string().max(LONGEST_BODY),
});
export type DraftFields = z.infer<typeof draft>;

const fields = draft.extend({
  messageId,
  from: person,
  sentAt: instantSchema,
  /** The raw Internet headers, where the client gives them. */
  headers: z.string().max(LONGEST_BODY).optional(),
  attachments: z.array(z.object({ name: z.string(), type: z.string(), bytes: z.int() })).max(1000),
});
export type MessageFields = z.infer<typeof fields>;

const openMessage = z.union([z.strictObject({ eml: z.base64().min(1) }), fields]);
export type OpenMessage = z.infer<typeof openMessage>;

const opened = z.discriminatedUnion('found', [
  z.object({ found: z.literal('yes'), id: z.string() }),
  /** Radar has no way to the mailbox, so the pane hands the message over. */
  z.object({ found: z.literal('send-it') }),
  /** It is not in a folder that Radar reads. */
  z.object({ found: z.literal('no') }),
]);

export const outlookRoutes = {
  'POST /outlook/open': {
    summary: 'Find the message that is open in Outlook, fetching it at once from a connected mailbox',
    body: z.strictObject({ messageId, itemId: z.string().max(2000).optional(), from: address }),
    reply: opened,
  },
  'POST /outlook/messages': {
    summary: 'Hand over the open message, as base64 EML or as fields, where no mailbox is connected',
    body: openMessage,
    bodyLimit: BODY_LIMIT,
    reply: z.object({ id: z.string() }),
  },
  'POST /outlook/draft': {
    summary: 'Read a draft for its promises and asks, storing nothing',
    body: draft,
    bodyLimit: BODY_LIMIT,
    reply: z.object({
      status: z.enum(READING_STATUSES),
      reason: z.string().optional(),
      proposals: z.array(proposalSchema),
    }),
  },
} as const satisfies RouteTable;

const profile = z.strictObject({
  email: address.regex(/^[^\s@<>]+@[^\s@<>]+$/, 'Not a mail address'),
  name: z.string().max(200).optional(),
  /** A Windows or IANA name. */
  timeZone: z.string().max(200).optional(),
  locale: z.string().max(35).optional(),
});
export type OutlookProfile = z.infer<typeof profile>;

/** It needs no token, and only `radar outlook` serves it. */
export const pairingRoutes = {
  'POST /pair': {
    summary: 'Exchange the code that `radar outlook` printed for a token. Outside Outlook there is no profile',
    body: z.strictObject({ code: z.string().max(100), profile: profile.optional() }),
    reply: z.object({ token: z.string() }),
  },
} as const satisfies RouteTable;
export type PairingRequest = z.infer<(typeof pairingRoutes)['POST /pair']['body']>;
