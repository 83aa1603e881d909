import type { Colleague, DirectoryPort } from '../../core/ports/connector.ts';
import { MINUTE } from '../../core/time/instant.ts';

const KEPT_FOR = 10 * MINUTE;

/** The app sees the same directory from every mailbox, and colleagues write to the same people. So it asks once for all. */
export function sharedDirectory(): (own: DirectoryPort) => DirectoryPort {
  const people = new Map<string, Colleague | null>();
  let since = performance.now();
  return (own) => ({
    ...own,
    async person(email) {
      if (performance.now() - since > KEPT_FOR) {
        people.clear();
        since = performance.now();
      }
      const person = people.has(email) ? (people.get(email) ?? null) : await own.person(email);
      people.set(email, person);
      return person;
    },
  });
}
