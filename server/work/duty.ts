import type { Cluster, Lease } from './cluster.ts';

/** Something that one process does for all, until it stops and another takes it over. */
export class Duty {
  private lease: Lease | null = null;

  constructor(
    private readonly cluster: Cluster,
    private readonly name: string,
  ) {}

  async isMine(): Promise<boolean> {
    if (!this.lease?.held) this.lease = await this.cluster.lease(`duty/${this.name}`);
    return this.lease !== null;
  }
}
