import type { Invitation } from '../../core/message.ts';
import type { Envelope } from './envelope.ts';
import { uidOf } from './global-id.ts';
import { instantFrom, type MsgItem } from './msg-item.ts';

type Response = Invitation['attendees'][number]['response'];

const KINDS: [messageClass: string, Invitation['method'], Response?][] = [
  ['ipm.schedule.meeting.request', 'request'],
  ['ipm.schedule.meeting.canceled', 'cancel'],
  ['ipm.schedule.meeting.resp.pos', 'reply', 'accepted'],
  ['ipm.schedule.meeting.resp.tent', 'reply', 'tentative'],
  ['ipm.schedule.meeting.resp.neg', 'reply', 'declined'],
  ['ipm.appointment', 'publish'],
];

const LOCATION = '00008208';

export function msgInvitation(item: MsgItem, { from, to, cc, subject }: Envelope): Invitation | undefined {
  const [, method, response] = KINDS.find(([name]) => item.messageClass.startsWith(name)) ?? [];
  if (!method) return undefined;
  const location = item.namedText(LOCATION);
  const attendees = (response ? [from] : [...to, ...cc]).filter(({ email }) => email);
  return {
    method,
    uid: uidOf(item.fields.globalAppointmentID ?? ''),
    subject,
    start: instantFrom(item.fields.apptStartWhole),
    end: instantFrom(item.fields.apptEndWhole),
    organizer: (response ? to[0] : from)?.email || null,
    attendees: attendees.map(({ email }) => ({ email, response: response ?? 'none' })),
    ...(location && { location }),
  };
}
