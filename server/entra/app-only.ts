import { decodeJwt } from 'jose';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { DAY, elapsed, type Instant, MINUTE } from '../../core/time/instant.ts';
import { noteDirectoryState } from '../admin/users.ts';
import { attendTo } from '../attend.ts';
import type { Radar } from '../radar.ts';
import { byRadar } from '../space.ts';
import type { Slot } from '../store/memory.ts';
import type { User } from '../store/users.ts';
import type { Access, Grant } from './access.ts';
import { type Profile, readMembers, readZone } from './directory.ts';
import { DIRECTORY_PROFILE, enrol } from './enrol.ts';
import { EntraFailure } from './failures.ts';
import { permissionsFor, usable } from './permissions.ts';
import type { GraphToken, Tenant } from './tenant.ts';
import { TokenHolder } from './token-holder.ts';

/** Null for someone who is not in the group. It is stored, so that members get in while the directory is down. */
const MEMBERSHIP: Slot<{ profileReadAt: Instant } | null> = { key: 'entra.membership', initial: null };

/** An unknown person's sign-in makes Radar read the group again, but no more often than this. */
const LOOK_AGAIN_AFTER = MINUTE;

/** The permissions that Entra granted. Those from Exchange are not in the token. Undefined if it is opaque. */
export function rolesIn({ value }: GraphToken): string[] | undefined {
  try {
    return z.array(z.string()).parse(decodeJwt(value).roles ?? []);
  } catch {
    return undefined;
  }
}

/** Radar acts as itself on the mailboxes of one group's members, whether or not they have signed in. */
export class AppOnly implements Access {
  private readonly holder = new TokenHolder(() => this.tenant.appToken());
  private reading?: Promise<void>;
  private lastReading = { at: 0, done: Promise.resolve() };

  constructor(
    private readonly radar: Radar,
    private readonly tenant: Tenant,
  ) {}

  async admit(objectId: string): Promise<string> {
    const known = await this.member(objectId);
    if (known) return known.id;
    await (Date.now() - this.lastReading.at < LOOK_AGAIN_AFTER ? this.lastReading.done : this.refresh());
    const joined = await this.member(objectId);
    if (joined) return joined.id;
    throw new Refusal('forbidden', 'You are not in the group that Radar serves. Ask your admin to add you.');
  }

  async grantFor(userId: string, objectId: string): Promise<Grant | null> {
    if (!(await this.radar.store.read(userId).memory.get(MEMBERSHIP))) return null;
    const { settings } = this.tenant;
    const roles = await this.holder.get().then(rolesIn, () => undefined);
    const assumed = permissionsFor(settings).filter(({ throughExchange }) => throughExchange || !roles);
    return {
      mailbox: objectId,
      granted: usable([...assumed.map(({ name }) => name), ...(roles ?? [])], settings),
      getToken: async () => (await this.holder.get()).value,
    };
  }

  refresh(): Promise<void> {
    this.reading ??= this.readGroup().finally(() => {
      this.reading = undefined;
    });
    this.lastReading = { at: Date.now(), done: this.reading };
    return this.reading;
  }

  private async member(objectId: string): Promise<User | undefined> {
    const { store } = this.radar;
    const user = await store.users.byAccount({ tenantId: this.tenant.settings.tenantId, objectId });
    return user && (await store.read(user.id).memory.get(MEMBERSHIP)) ? user : undefined;
  }

  private async readGroup(): Promise<void> {
    const members = await readMembers(this.tenant, (await this.holder.get()).value);
    const ids = new Set(members.map(({ objectId }) => objectId));
    for (const { id, account } of await this.radar.store.users.all()) {
      if (!account || ids.has(account.objectId) || !(await this.member(account.objectId))) continue;
      await this.radar.space(id).write(async (tx) => {
        await tx.memory.set(MEMBERSHIP, null);
        await noteDirectoryState(tx, false);
        await tx.record('mailbox.disconnected', byRadar(), null);
      });
    }
    for (const profile of members) {
      // One mailbox that is throttled must not keep out the members after it.
      await this.update(profile).catch((error) => {
        if (!(error instanceof EntraFailure)) throw error;
        this.radar.log.warn(error.message);
      });
    }
  }

  private async update(profile: Profile): Promise<void> {
    const { radar, tenant } = this;
    const known = await this.member(profile.objectId);
    if (known && (await this.isUpToDate(known, profile))) return;
    const timeZone = await readZone(tenant, (await this.holder.get()).value, `/users/${profile.objectId}`);
    const { id } = await enrol(radar, tenant.settings.tenantId, { ...profile, timeZone });
    await radar.space(id).write(async (tx) => {
      await tx.memory.set(MEMBERSHIP, { profileReadAt: tx.now });
      await noteDirectoryState(tx, true);
      await attendTo(tx);
    });
  }

  /** The zone costs a request for each mailbox, so it is read once a day, or when something else has changed. */
  private async isUpToDate({ id, email }: User, profile: Profile): Promise<boolean> {
    const { memory } = this.radar.store.read(id);
    const membership = await memory.get(MEMBERSHIP);
    const stored = JSON.stringify({ ...(await memory.get(DIRECTORY_PROFILE)), email, timeZone: undefined });
    return (
      stored === JSON.stringify(profile) && !!membership && elapsed(membership.profileReadAt, this.radar.clock()) < DAY
    );
  }
}
