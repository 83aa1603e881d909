import { randomUUID } from 'node:crypto';
import { Refusal } from '../../core/errors.ts';
import type { Identity } from '../../core/person.ts';
import { choicesAfter, type Member, policyFor, settingsInForce, type UserPolicy } from '../../core/policy.ts';
import { type Settings, settingsSchema } from '../../core/settings.ts';
import type { Instant } from '../../core/time/instant.ts';
import { parsedPolicy } from './policies.ts';
import { type Database, recordOf, type Scope } from './tables.ts';

/** A person in Microsoft Entra. Unlike an address, it never passes to someone else. */
export interface EntraAccount {
  tenantId: string;
  objectId: string;
}

const keyOf = ({ tenantId, objectId }: EntraAccount): string => `${tenantId}/${objectId}`;

export interface User extends Identity {
  id: string;
  /** Those in force: the user's own, tightened by the organisation's policy. */
  settings: Settings;
  account?: EntraAccount;
  /** The invented owner of the sample mailbox. */
  sample?: boolean;
}

/** What admins and the directory say of a user. The user cannot change it. */
export interface Standing {
  /** Who has stopped Radar's work for them. */
  disabled?: 'admin' | 'directory';
  /** While there is a legal hold, they cannot be erased and retention deletes nothing. */
  hold?: { reason: string; since: Instant };
  entraGroups?: string[];
}

export const memberOf = ({ email, account }: User, { disabled, entraGroups }: Standing): Member => ({
  email,
  disabled: disabled !== undefined,
  entraGroups: account ? (entraGroups ?? null) : [],
});

/** Each user comes with the newest policy, so that none is ever read without it. */
function userRows(db: Database) {
  const newest = db.selectFrom('policies').orderBy('version', 'desc').limit(1);
  return db
    .selectFrom('users')
    .select(['record', 'standing', newest.select('version').as('version'), newest.select('policy').as('policy')]);
}

type Row = { record: string; standing: string; version: number | null; policy: string | null };

const standingIn = (row: Row): Standing => JSON.parse(row.standing);

const policyIn = (row: Row, user = recordOf<User>(row)): UserPolicy =>
  policyFor(parsedPolicy(row.policy ?? '{}'), row.version ?? 0, memberOf(user, standingIn(row)));

/** Settings that were added after the row was written take their defaults. */
const choicesOf = (stored: User): Settings => settingsSchema.parse(stored.settings);

function toUser(row: Row, policy = policyIn(row)): User {
  const stored = recordOf<User>(row);
  return { ...stored, settings: settingsInForce(choicesOf(stored), policy) };
}

/** Who has a space on this server. */
export class Users {
  constructor(private readonly db: Database) {}

  async all(): Promise<User[]> {
    return (await userRows(this.db).orderBy('email').execute()).map((row) => toUser(row));
  }

  async byId(id: string): Promise<User | undefined> {
    const row = await userRows(this.db).where('id', '=', id).executeTakeFirst();
    return row && toUser(row);
  }

  async byEmail(email: string): Promise<User | undefined> {
    const row = await userRows(this.db).where('email', '=', email).executeTakeFirst();
    return row && toUser(row);
  }

  async byAccount(account: EntraAccount): Promise<User | undefined> {
    const rows = userRows(this.db);
    const row = await rows.where('account', '=', keyOf(account)).executeTakeFirst();
    return row && toUser(row);
  }

  /**
   * Adds the account's user, or gives them with today's address. Whoever else had that address keeps their data,
   * under one that no mail can have.
   */
  enrolAccount(account: EntraAccount, identity: Identity): Promise<User> {
    return this.db.transaction().execute(async (db) => {
      const users = new Users(db);
      // In this order, so that a user whom another server enrols meanwhile is not taken for a former holder.
      const holder = await users.byEmail(identity.email);
      const known = await users.byAccount(account);
      if (known && known.id === holder?.id) return known;
      if (holder)
        await new Account({ db, userId: holder.id }).save({ ...holder, email: `${holder.id}@former.invalid` });
      const user = known ? { ...known, email: identity.email } : { ...(await users.enrol(identity)), account };
      await new Account({ db, userId: user.id }).save(user);
      return user;
    });
  }

  /** Adds the user, or gives the one who already has that address. */
  async enrol(identity: Omit<User, 'id' | 'settings'>, settings: Settings = settingsSchema.parse({})): Promise<User> {
    const user: User = { ...identity, id: randomUUID(), settings };
    const row = await this.db
      .insertInto('users')
      .values({ id: user.id, email: user.email, record: JSON.stringify(user) })
      .onConflict((conflict) => conflict.column('email').doUpdateSet({ email: user.email }))
      .returning('id')
      .executeTakeFirstOrThrow();
    return new Account({ db: this.db, userId: row.id }).get();
  }
}

type Reading = Row & { user: User; inForce: UserPolicy };

/** One user's own row. */
export class Account {
  private kept?: Promise<Reading>;

  constructor(private readonly scope: Scope) {}

  private async load(): Promise<Reading> {
    const row = await userRows(this.scope.db).where('id', '=', this.scope.userId).executeTakeFirst();
    if (!row) throw new Refusal('not-found', 'Radar holds nothing for this user.');
    const inForce = policyIn(row);
    return { ...row, user: toUser(row, inForce), inForce };
  }

  private read(): Promise<Reading> {
    if (!this.scope.within) return this.load();
    this.kept ??= this.load();
    return this.kept;
  }

  private get change() {
    return this.scope.db.updateTable('users').where('id', '=', this.scope.userId);
  }

  async get(): Promise<User> {
    return (await this.read()).user;
  }

  /** The organisation's policy as it binds this user now. */
  async policy(): Promise<UserPolicy> {
    return (await this.read()).inForce;
  }

  /** Their own settings, whatever the policy. */
  async choices(): Promise<Settings> {
    return choicesOf(recordOf(await this.read()));
  }

  async standing(): Promise<Standing> {
    return standingIn(await this.read());
  }

  async changeStanding(changes: Standing): Promise<void> {
    await this.change.set({ standing: JSON.stringify({ ...(await this.standing()), ...changes }) }).execute();
    this.kept = undefined;
  }

  async save(user: User): Promise<void> {
    const [chosen, policy] = [await this.choices(), await this.policy()];
    const record = JSON.stringify({ ...user, settings: choicesAfter(user.settings, chosen, policy) });
    await this.change.set({ email: user.email, account: user.account && keyOf(user.account), record }).execute();
    this.kept = undefined;
  }
}
