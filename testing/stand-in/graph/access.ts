/** Whom a bearer token speaks for: a user, or the app alone. */
export type Caller = ({ userId: string } | { app: true }) & { permissions: readonly string[] };

/** Null refuses the token with 401. */
export type Identify = (token: string) => Caller | null | Promise<Caller | null>;

/** The permissions that are enough for each kind of request. It is kept apart from the connector's own table, to check that. */
export const ENOUGH = {
  readMail: ['Mail.Read', 'Mail.ReadWrite'],
  writeMail: ['Mail.ReadWrite'],
  send: ['Mail.Send'],
  readSettings: ['MailboxSettings.Read', 'MailboxSettings.ReadWrite'],
  writeSettings: ['MailboxSettings.ReadWrite'],
  readCalendar: ['Calendars.ReadBasic', 'Calendars.Read', 'Calendars.ReadWrite'],
  writeCalendar: ['Calendars.ReadWrite'],
  readNames: ['User.ReadBasic.All', 'User.Read.All'],
  readUsers: ['User.Read.All'],
  readPlaces: ['Place.Read.All'],
  todo: ['Tasks.ReadWrite', 'Tasks.ReadWrite.All'],
};
export type Need = keyof typeof ENOUGH;

export const ALL_PERMISSIONS = [...new Set(Object.values(ENOUGH).flat())];

export const permits = ({ permissions }: Caller, need: Need): boolean =>
  ENOUGH[need].some((permission) => permissions.includes(permission));
