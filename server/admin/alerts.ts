import type { Radar } from '../radar.ts';
import { serverHealth } from './health.ts';

/** Gives a check to run now and then. It sends word when the troubles have changed, and names nobody. */
export function alerter(radar: Radar, send: (text: string) => Promise<void>): () => Promise<void> {
  let failedBefore = new Set<string>();
  let told = '';
  return async () => {
    const { alerts, users } = await serverHealth(radar);
    const failing = users.filter(({ state }) => state === 'failing').map(({ id }) => id);
    // A mailbox that fails at one check only is a blip.
    const lasting = failing.filter((id) => failedBefore.has(id)).length;
    failedBefore = new Set(failing);
    const count = `Radar is failing for ${lasting} of ${users.length} users. The admin's Health page says why.`;
    const troubles = [...alerts, ...(lasting > 0 ? [count] : [])].join('\n');
    if (troubles === told) return;
    await send(troubles || 'Radar is working again for everyone.');
    told = troubles;
  };
}
