/** Exchange allows 150 MB, which is about 205 MB once its attachments are encoded. */
export const MAX_MESSAGE_MB = 256;
export const MAX_HEADER_MB = 2;
export const MAX_PARTS = 10_000;
export const MAX_PART_DEPTH = 100;
/** Mail attached deeper than this is listed, but not opened. */
export const MAX_FORWARD_DEPTH = 10;

export const MB = 1024 * 1024;

/** Bad input. The message is the cause, worded for the user. */
export class Unreadable extends Error {}

export function checkSize(bytes: number): void {
  if (bytes <= MAX_MESSAGE_MB * MB) return;
  throw new Unreadable(`The message is too large: ${Math.ceil(bytes / MB)} MB, and the limit is ${MAX_MESSAGE_MB} MB`);
}
