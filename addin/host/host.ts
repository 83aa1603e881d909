/** What the pages need from whatever shows them: a browser tab, or a mail client. */
export interface Host {
  /** The bearer token, or null when nobody is signed in. */
  token(): Promise<string | null>;
  /** Radar's id of the message that the user is looking at. */
  messageId(): string | null;
  isDark(): boolean;
  /** Calls back when the message or the theme may have changed. Returns the way to stop. */
  subscribe(listener: () => void): () => void;
}
