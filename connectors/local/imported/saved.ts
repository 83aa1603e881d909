import type { Storage } from '../../../core/ports/storage.ts';
import type { Span } from '../../../core/time/spans.ts';
import type { LocalState } from '../state.ts';

/** What is kept of a user whose calendar came from files. */
export interface Saved {
  /** For each calendar that was loaded, the time that it speaks for. `clipped` is an export of some dates only. */
  covers: Record<string, Span & { clipped: boolean }>;
  state: LocalState;
}

/** It is read afresh for every use, since `radar import` may load a calendar while the server runs. */
export class SavedCalendar {
  private readonly name: string;
  private last?: { text: string; saved: Saved };

  constructor(
    private readonly storage: Storage,
    userId: string,
  ) {
    this.name = `calendars/${userId}.json`;
  }

  read(): Saved | undefined {
    const text = this.storage.read(this.name);
    if (text === undefined) return undefined;
    if (this.last?.text !== text) this.last = { text, saved: JSON.parse(text) };
    return this.last.saved;
  }

  write(saved: Saved): void {
    this.storage.write(this.name, JSON.stringify(saved));
  }
}

/** The time that the files speak for. A whole calendar beside a clipped one may be just a list of holidays. */
export function knownTime({ covers }: Saved): Span[] {
  const all = Object.values(covers);
  return all.some(({ clipped }) => clipped) ? all.filter(({ clipped }) => clipped) : all;
}
