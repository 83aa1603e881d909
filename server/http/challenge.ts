import { Refusal } from '../../core/errors.ts';

/** A 401 that tells the page, in `WWW-Authenticate`, what its next token needs. */
export class Challenge extends Refusal {
  readonly header: string;

  /** `claims` is the JSON of a Conditional Access challenge, which the page hands to MSAL. */
  constructor(message: string, claims?: string) {
    super('unauthorised', message);
    this.header = claims
      ? `Bearer error="insufficient_claims", claims="${Buffer.from(claims).toString('base64')}"`
      : 'Bearer error="invalid_token"';
  }
}
