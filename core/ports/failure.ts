/**
 * How a connector fails. The message is shown to the user, so it holds no token and no text from mail.
 * Any other error counts as `unknown`.
 *
 * - `unavailable`: nothing happened, and it may work later.
 * - `unknown`: it may have happened, as after a timeout.
 * - `rejected`: nothing happened, and trying again will not help.
 * - `sign-in`: nothing happened, and nothing will until the user signs in or consents again.
 */
export class PortFailure extends Error {
  constructor(
    readonly kind: 'unavailable' | 'unknown' | 'rejected' | 'sign-in',
    message: string,
    /** Milliseconds that the server asked us to wait. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}
