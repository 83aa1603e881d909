export interface Feature {
  /** Completes "Radar needs it to …". */
  purpose: string;
  /** The least Graph permission that it works with, for a signed-in user and for the app alone. */
  delegated: string;
  application: string;
  /** Microsoft lets only an admin consent to it. Most tenants ask the same of the others. */
  adminConsent?: boolean;
  /** Radar is of no use without it. */
  required?: boolean;
}

const needs = (permission: string, purpose: string, rest: Partial<Feature> = {}): Feature => ({
  purpose,
  delegated: permission,
  application: permission,
  ...rest,
});

export const FEATURES = {
  readMail: needs('Mail.Read', "read mail, and see colleagues' automatic replies", { required: true }),
  writeMail: needs('Mail.ReadWrite', 'leave drafts, and put its categories on mail'),
  send: needs('Mail.Send', 'send mail, where it would otherwise leave a draft'),
  settings: needs('MailboxSettings.Read', "read the mailbox's time zone"),
  categoryColours: needs('MailboxSettings.ReadWrite', 'give its categories their colours'),
  calendar: needs('Calendars.ReadBasic', 'read the calendar, free/busy and working hours'),
  writeCalendar: needs('Calendars.ReadWrite', 'hold time, and book, move, cancel and answer meetings'),
  directory: needs('User.ReadBasic.All', 'look up colleagues by name'),
  managers: needs('User.Read.All', 'know who reports to whom', { adminConsent: true }),
  rooms: needs('Place.Read.All', 'list rooms', { adminConsent: true }),
  todo: needs('Tasks.ReadWrite', 'keep tasks in step with Microsoft To Do', { application: 'Tasks.ReadWrite.All' }),
} satisfies Record<string, Feature>;
export type FeatureName = keyof typeof FEATURES;

/** The wider permissions that include a narrower one. */
const INCLUDED_IN: Record<string, string[]> = {
  'Mail.Read': ['Mail.ReadWrite'],
  'MailboxSettings.Read': ['MailboxSettings.ReadWrite'],
  'Calendars.ReadBasic': ['Calendars.ReadBasic.All', 'Calendars.Read', 'Calendars.ReadWrite'],
  'User.ReadBasic.All': ['User.Read.All', 'Directory.Read.All'],
  'User.Read.All': ['Directory.Read.All'],
};

/** Entra gives scopes in any case, and sometimes after the address of their API. */
const bare = (permission: string): string => permission.slice(permission.lastIndexOf('/') + 1).toLowerCase();

export function allows(granted: readonly string[], feature: FeatureName): boolean {
  const { delegated, application } = FEATURES[feature];
  const enough = [delegated, application, ...(INCLUDED_IN[delegated] ?? [])].map(bare);
  return granted.some((permission) => enough.includes(bare(permission)));
}
