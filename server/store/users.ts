import { randomUUID } from 'node:crypto';
import type { Identity } from '../../core/person.ts';
import { type Settings, settingsSchema } from '../../core/settings.ts';
import { type Database, recordOf, type Scope } from './tables.ts';

/** A person in Microsoft Entra. Unlike an address, it never passes to someone else. */
export interface EntraAccount {
  tenantId: string;
  objectId: string;
}

const keyOf = ({ tenantId, objectId }: EntraAccount): string => `${tenantId}/${objectId}`;

export interface User extends Identity {
  id: string;
  settings: Settings;
  account?: EntraAccount;
  /** The invented owner of the sample mailbox. */
  sample?: boolean;
}

/** Settings that were added after the row was written take their defaults. */
function toUser(row: { record: string }): User {
  const user = recordOf<User>(row);
  return { ...user, settings: settingsSchema.parse(user.settings) };
}

/** Who has a space on this server. */
export class Users {
  constructor(private readonly db: Database) {}

  async all(): Promise<User[]> {
    return (await this.db.selectFrom('users').select('record').orderBy('email').execute()).map(toUser);
  }

  async byEmail(email: string): Promise<User | undefined> {
    const row = await this.db.selectFrom('users').select('record').where('email', '=', email).executeTakeFirst();
    return row && toUser(row);
  }

  async byAccount(account: EntraAccount): Promise<User | undefined> {
    const rows = this.db.selectFrom('users').select('record');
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
      const known = await users.byAccount(account);
      const holder = await users.byEmail(identity.email);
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
      .returning('record')
      .executeTakeFirstOrThrow();
    return toUser(row);
  }
}

/** One user's own row. */
export class Account {
  constructor(private readonly scope: Scope) {}

  async get(): Promise<User> {
    const { db, userId } = this.scope;
    return toUser(await db.selectFrom('users').select('record').where('id', '=', userId).executeTakeFirstOrThrow());
  }

  async save(user: User): Promise<void> {
    const { db, userId } = this.scope;
    await db
      .updateTable('users')
      .set({ email: user.email, account: user.account && keyOf(user.account), record: JSON.stringify(user) })
      .where('id', '=', userId)
      .execute();
  }
}
