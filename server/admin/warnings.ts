import type { Storage } from '../../core/ports/storage.ts';

const CHECKS = ['group', 'expiry'] as const;
type Check = (typeof CHECKS)[number];

const fileOf = (check: Check): string => `warnings/${check}.json`;

/** What admins should know of, by the check that found it. It lies in the data folder, where every server sees it. */
export class Warnings {
  constructor(private readonly storage?: Storage) {}

  set(check: Check, texts: string[]): void {
    if (texts.length > 0) this.storage?.write(fileOf(check), JSON.stringify(texts));
    else this.storage?.remove(fileOf(check));
  }

  all(): string[] {
    return CHECKS.flatMap((check): string[] => JSON.parse(this.storage?.read(fileOf(check)) ?? '[]'));
  }
}
