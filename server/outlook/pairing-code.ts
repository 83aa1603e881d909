import { randomInt } from 'node:crypto';
import { Refusal } from '../../core/errors.ts';
import { type Clock, type Instant, later, MINUTE } from '../../core/time/instant.ts';

export const CODE_MINUTES = 10;
const TRIES = 5;
const LENGTH = 8;
/** Without the letters and digits that look alike. */
const ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';

const ADVICE = 'Press Enter in the window where Radar runs for a new one.';

/** One code at a time. Only someone at the terminal can ask for another, so a guesser gets five tries in all. */
export class PairingCode {
  private current?: { code: string; expires: Instant; triesLeft: number };

  constructor(private readonly clock: Clock) {}

  /** Replaces the code, and gives it as it is shown: `K7QM-2XWD`. */
  renew(): string {
    const code = Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
    this.current = { code, expires: later(this.clock(), CODE_MINUTES * MINUTE), triesLeft: TRIES };
    return `${code.slice(0, LENGTH / 2)}-${code.slice(LENGTH / 2)}`;
  }

  /** Uses the code up, or refuses. */
  redeem(typed: string): void {
    const { current } = this;
    if (!current || current.expires <= this.clock())
      throw new Refusal('unauthorised', `The code has expired or was used already. ${ADVICE}`);
    if (current.triesLeft === 0) throw new Refusal('too-many', `Too many wrong codes were tried. ${ADVICE}`);
    current.triesLeft -= 1;
    if (typed.toUpperCase().replace(/[\s-]/g, '') !== current.code)
      throw new Refusal('unauthorised', 'That is not the code. Check it in the window where Radar runs.');
    this.current = undefined;
  }
}
