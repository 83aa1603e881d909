import type { Cluster, Line, Listener } from '../../work/cluster.ts';

/** SQLite has one server. A command beside it needs no lease, since only one of them can commit a job. */
export function alone(): Cluster {
  const waiting: Record<Line, Set<string>> = { urgent: new Set(), backlog: new Set() };
  let listening: Listener | undefined;
  return {
    shared: false,
    async wake(wakes) {
      for (const { userId, line } of wakes) waiting[line].add(userId);
    },
    async take(line, most) {
      const taken = [...waiting[line]].slice(0, most);
      for (const userId of taken) waiting[line].delete(userId);
      return taken;
    },
    lease: async () => ({ held: true, release: async () => {} }),
    announce() {},
    call: (line) => listening?.onWake(line),
    listen(listener) {
      listening = listener;
    },
    async close() {},
  };
}
