/** A folder that a connector may keep files in. A name may have `/` in it. */
export interface Storage {
  /** The whole path, to tell the user. */
  pathOf(name: string): string;
  read(name: string): string | undefined;
  /** All of it or none, and on disk when this returns. */
  write(name: string, text: string): void;
  remove(name: string): void;
}
