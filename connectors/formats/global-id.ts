const FOREIGN_UID = 'vCal-Uid\u0001\0\0\0';

/** The UID that an Outlook meeting has in iCalendar (MS-OXCICAL): another program's own, or the id less its date. */
export function uidOf(globalId: string): string {
  const foreign = Buffer.from(globalId, 'hex').toString('latin1').split(FOREIGN_UID)[1];
  return foreign?.replaceAll('\0', '') ?? globalId.replace(/^(.{32}).{8}/, (_, lead) => `${lead}00000000`);
}
