import type { Annotation, Board } from '../core/extractor.ts';
import type { Act } from '../core/reading.ts';
import { masked } from './people/masking.ts';

export type Addressee = Pick<Annotation<'addressee'>, 'emails' | 'confidence'>;

/** A sentence with all that the blackboard says of it. */
export interface Line {
  index: number;
  text: string;
  /** The text with its names masked. */
  blanked: string;
  paragraph: number;
  listItem: boolean;
  acts: Partial<Record<Act, number>>;
  times: Annotation<'time'>[];
  people: Annotation<'person'>[];
  addressee: Addressee;
}

/** Gathers the annotations by sentence. Of two on the same act, the later is a revision. */
export function linesOf(board: Board<'sentence' | 'act' | 'time'> & Partial<Board<'person' | 'addressee'>>): Line[] {
  const lines = board.sentence.map(({ text, paragraph, listItem }, index): Line => {
    const addressee = { emails: [], confidence: 1 };
    return { index, text, blanked: text, paragraph, listItem, acts: {}, times: [], people: [], addressee };
  });
  for (const { sentence, act, confidence } of board.act)
    Object.assign(lines[sentence]?.acts ?? {}, { [act]: confidence });
  for (const time of board.time) lines[time.span.sentence]?.times.push(time);
  for (const person of board.person ?? []) lines[person.span.sentence]?.people.push(person);
  for (const addressee of board.addressee ?? []) Object.assign(lines[addressee.sentence] ?? {}, { addressee });
  for (const line of lines)
    line.blanked = masked(
      line.text,
      line.people.map(({ span }) => span),
    );
  return lines;
}
