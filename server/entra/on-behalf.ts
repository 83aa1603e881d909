import { createHash } from 'node:crypto';
import { Refusal } from '../../core/errors.ts';
import { MINUTE } from '../../core/time/instant.ts';
import { noteDirectoryState } from '../admin/users.ts';
import { attendTo } from '../attend.ts';
import { allowsFeature } from '../built-ins.ts';
import type { Radar } from '../radar.ts';
import type { Vault } from '../secrets/vault.ts';
import type { Slot } from '../store/memory.ts';
import type { Access, Grant } from './access.ts';
import { readOwnProfile, readZone } from './directory.ts';
import { enrol } from './enrol.ts';
import { AccountGone, EntraFailure, SIGN_IN_AGAIN } from './failures.ts';
import { usable } from './permissions.ts';
import type { GraphToken, Tenant } from './tenant.ts';
import { TokenHolder } from './token-holder.ts';

/** The permissions in the user's newest Graph token. */
const CONSENTED: Slot<string[]> = { key: 'entra.consented', initial: [] };

/** How long the outcome of exchanging one token stands, so that a page's many requests cost one exchange. */
const STANDS_FOR = { success: 15 * MINUTE, failure: 30_000 };

interface Exchange {
  objectId: string;
  userId: Promise<string>;
  until: number;
}

/** Each user's own consent: their token is exchanged for one for Graph, and a refresh token keeps that going. */
export class OnBehalf implements Access {
  private readonly exchanges = new Map<string, Exchange>();
  private readonly holders = new Map<string, TokenHolder>();

  constructor(
    private readonly radar: Radar,
    private readonly tenant: Tenant,
    private readonly vault: Vault,
  ) {}

  admit(objectId: string, token: string): Promise<string> {
    const key = createHash('sha256').update(token).digest('base64');
    const recent = this.exchanges.get(key);
    if (recent && recent.until > Date.now()) return recent.userId;
    this.forget(({ until }) => until <= Date.now());
    const exchange: Exchange = {
      objectId,
      until: Date.now() + STANDS_FOR.success,
      userId: this.exchange(objectId, token).catch((error) => {
        exchange.until = Date.now() + STANDS_FOR.failure;
        return this.admitWithoutGraph(objectId, error);
      }),
    };
    this.exchanges.set(key, exchange);
    return exchange.userId;
  }

  async grantFor(userId: string, objectId: string): Promise<Grant> {
    const holder = this.holderOf(userId, objectId);
    const granted = usable(await this.radar.store.read(userId).memory.get(CONSENTED), this.tenant.settings);
    return { mailbox: 'me', granted, getToken: async () => (await holder.get()).value };
  }

  /** A new Graph token from the stored refresh token, which Entra replaces each time. */
  async renew(userId: string): Promise<GraphToken> {
    const stored = await this.vault.get(userId);
    if (!stored) throw new EntraFailure('interaction', SIGN_IN_AGAIN);
    const { token, cache } = await this.tenant.acquire(async (msal, scopes) => {
      const [account] = await msal.getTokenCache().getAllAccounts();
      if (!account) throw new EntraFailure('interaction', SIGN_IN_AGAIN);
      return msal.acquireTokenSilent({ account, scopes, forceRefresh: true });
    }, stored);
    await this.vault.set(userId, cache);
    await this.noteConsent(userId, readingMail(token));
    return token;
  }

  private async exchange(objectId: string, oboAssertion: string): Promise<string> {
    const { radar, tenant } = this;
    const { token, cache } = await tenant.acquire((msal, scopes) =>
      msal.acquireTokenOnBehalfOf({ oboAssertion, scopes }),
    );
    const profile = await readOwnProfile(tenant, readingMail(token).value);
    if (!profile) throw new Refusal('forbidden', 'This account has no mailbox in the organisation.');
    const timeZone = await readZone(tenant, token.value, '/me');
    const { id } = await enrol(radar, tenant.settings.tenantId, { ...profile, objectId, timeZone });
    await this.vault.set(id, cache);
    await this.noteConsent(id, token);
    this.holderOf(id, objectId).set(token);
    await radar.space(id).write(async (tx) => {
      await noteDirectoryState(tx, true);
      await attendTo(tx);
    });
    return id;
  }

  /** Someone whom Radar knows still sees their tasks while Graph is out of reach, unless Entra wants them back. */
  private async admitWithoutGraph(objectId: string, error: unknown): Promise<string> {
    if (!(error instanceof EntraFailure) || error.reason === 'interaction') throw error;
    this.radar.log.warn(error.message);
    const user = await this.radar.store.users.byAccount({ tenantId: this.tenant.settings.tenantId, objectId });
    if (!user) throw error;
    return user.id;
  }

  private noteConsent(userId: string, { scopes }: GraphToken): Promise<void> {
    return this.radar.store.write(userId, ({ memory }) => memory.set(CONSENTED, scopes));
  }

  private holderOf(userId: string, objectId: string): TokenHolder {
    const renew = (): Promise<GraphToken> =>
      this.renew(userId).catch(async (error) => {
        if (error instanceof AccountGone) await this.radar.space(userId).write((tx) => noteDirectoryState(tx, false));
        // The user's next request is then exchanged afresh, which either heals this or challenges them.
        if (error instanceof EntraFailure && error.kind === 'sign-in') this.forget((one) => one.objectId === objectId);
        throw error;
      });
    const holder = this.holders.get(userId) ?? new TokenHolder(renew);
    this.holders.set(userId, holder);
    return holder;
  }

  private forget(isStale: (exchange: Exchange) => boolean): void {
    for (const [key, exchange] of this.exchanges) if (isStale(exchange)) this.exchanges.delete(key);
  }
}

/** Without leave to read mail, Radar would seem to work and never find a task. */
function readingMail(token: GraphToken): GraphToken {
  if (allowsFeature(token.scopes, 'readMail')) return token;
  throw new EntraFailure('consent', 'Radar lacks the permission Mail.Read. Ask your admin to grant it.');
}
