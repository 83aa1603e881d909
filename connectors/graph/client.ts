export interface GraphOptions {
  /** Such as `https://graph.microsoft.com`, without the version. */
  baseUrl: string;
  /** `me` for the signed-in user, or a user's id when the app acts alone. */
  mailbox: string;
  /** It is called for every request, and may throw `PortFailure('sign-in')`. */
  getToken(): Promise<string>;
  /** The Graph permissions held. */
  granted: readonly string[];
  /** Carries a proxy's dispatcher. */
  fetchOptions?: { dispatcher?: unknown };
}
