import { z } from 'zod';
import { changeStanding } from '../admin/users.ts';
import type { Radar } from '../radar.ts';
import type { User } from '../store/users.ts';
import type { Access } from './access.ts';
import { EntraFailure } from './failures.ts';
import { readGraph } from './graph.ts';
import type { Tenant } from './tenant.ts';

const pageSchema = z.object({
  value: z.array(z.object({ id: z.string().toLowerCase() })),
  '@odata.nextLink': z.string().optional(),
});

/** Which Entra groups each user is in, nested ones too, for a policy that names some. Their ids need no permission of their own. */
export class Groups {
  constructor(
    private readonly radar: Radar,
    private readonly tenant: Tenant,
    private readonly access: Access,
  ) {}

  /** Everyone's where the policy rests on them, and otherwise those that are not known yet, for its preview. */
  async refresh(): Promise<void> {
    const { store } = this.radar;
    const matters = (await store.policies.current()).policy.groups?.some(({ entraGroup }) => entraGroup);
    for (const user of await store.users.all()) {
      const { entraGroups, disabled } = await store.read(user.id).account.standing();
      if (!disabled && (matters || !entraGroups)) await this.read(user);
    }
  }

  /** Someone new is bound as if in every group until theirs are known, so that is not left to the next round. */
  async meet(userId: string): Promise<void> {
    const { store } = this.radar;
    const { account } = store.read(userId);
    if ((await account.standing()).entraGroups) return;
    if ((await store.policies.current()).policy.groups?.some(({ entraGroup }) => entraGroup))
      await this.read(await account.get());
  }

  /** When Graph does not answer, what was known stays. */
  private async read({ id, account }: User): Promise<void> {
    try {
      const grant = account && (await this.access.grantFor(id, account.objectId));
      if (!grant) return;
      const entraGroups: string[] = [];
      const owner = grant.mailbox === 'me' ? '/me' : `/users/${grant.mailbox}`;
      let next: string | undefined = `${owner}/transitiveMemberOf?$select=id&$top=999`;
      while (next) {
        const page: z.infer<typeof pageSchema> = await readGraph(this.tenant, await grant.getToken(), next, pageSchema);
        entraGroups.push(...page.value.map((group) => group.id));
        next = page['@odata.nextLink'];
      }
      await this.radar.space(id).write((tx) => changeStanding(tx, { entraGroups }));
    } catch (error) {
      if (!(error instanceof EntraFailure)) throw error;
      this.radar.log.warn({ user: id }, error.message);
    }
  }
}
