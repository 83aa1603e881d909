import type { Briefing, Line } from '../../core/briefing.ts';

export interface DraftLine extends Omit<Line, 'place' | 'traits'> {
  traits?: string[];
  /** Lines with the same `thread` belong together. */
  thread?: string;
}

export interface DraftSection {
  id: string;
  title: string;
  /** The most pressing first. */
  lines: DraftLine[];
  /** No learned taste leaves out one of its lines. */
  essential?: boolean;
  /** It shows no more lines than this, however much room there is. */
  most?: number;
}

/** All that a briefing could say, before it is fitted to the user's taste and to its room. */
export interface Draft extends Pick<Briefing, 'title' | 'about' | 'remarks' | 'readers'> {
  sections: DraftSection[];
  /** How many lines it may show. */
  room: number;
  ifEmpty: string;
}
