import { createHmac, timingSafeEqual } from 'node:crypto';
import type { OutlookProfile, PairingRequest } from '../../core/api/outlook.ts';
import { Refusal } from '../../core/errors.ts';
import { isMe } from '../../core/person.ts';
import { loadZoneNames } from '../built-ins.ts';
import type { Radar } from '../radar.ts';
import type { User } from '../store/users.ts';
import { PairingCode } from './pairing-code.ts';

/** Gives each mailbox that pairs a token for its own space. The tokens are signed with `secret`, and not stored. */
export class Pairing {
  readonly code: PairingCode;

  constructor(
    private readonly radar: Radar,
    private readonly secret: string,
    /** For a profile whose zone is missing or unknown. */
    private readonly homeZone: string,
  ) {
    this.code = new PairingCode(radar.clock);
  }

  readonly pair = async ({ code, profile }: PairingRequest): Promise<{ token: string }> => {
    this.code.redeem(code);
    const user = await (profile ? this.userOf(profile) : this.onlyUser());
    return { token: this.tokenOf(user.id) };
  };

  readonly authenticate = async (token: string): Promise<string> => {
    const [userId = ''] = token.split('.');
    const [given, expected] = [Buffer.from(token), Buffer.from(this.tokenOf(userId))];
    const genuine = given.length === expected.length && timingSafeEqual(given, expected);
    if (genuine && (await this.radar.store.users.all()).some(({ id }) => id === userId)) return userId;
    throw new Refusal(
      'unauthorised',
      'This page is not paired with Radar. Enter the code that "radar outlook" prints.',
    );
  };

  private tokenOf(userId: string): string {
    return `${userId}.${createHmac('sha256', this.secret).update(userId).digest('base64url')}`;
  }

  /** Someone who imported their mail before keeps their tasks, under an alias too. */
  private async userOf({ email, name, timeZone = '', locale }: OutlookProfile): Promise<User> {
    const { users } = this.radar.store;
    const known = (await users.byEmail(email)) ?? (await users.all()).find((user) => isMe(user, email));
    const ianaZone = await loadZoneNames();
    return known ?? users.enrol({ email, name, aliases: [], timeZone: ianaZone(timeZone) ?? this.homeZone, locale });
  }

  private async onlyUser(): Promise<User> {
    const [user, second] = await this.radar.store.users.all();
    if (user && !second) return user;
    throw new Refusal('invalid', 'Radar cannot tell whose mailbox you mean. Pair in Outlook, then choose "All tasks".');
  }
}
