import type { BodyPart } from '../../core/reading.ts';

/** A line of the body. Each step of zoning takes lines that are still `own` and gives some another kind. */
export interface Line {
  /** Without quote marks and trailing space. */
  text: string;
  /** Trimmed, with single spaces, and cut to a length that patterns can afford. */
  plain: string;
  /** It began with ">" or stood in an HTML quotation. */
  marked: boolean;
  kind: BodyPart['kind'];
}

const LONGEST_EXAMINED = 2000;
/** About a megabyte of wrapped text. Further lines are told apart by their quote marks alone. */
const MOST_LINES = 15_000;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}|[^\P{Cc}\t\n]/gu;
const ODD_SPACE = /[\u00a0\u2000-\u200a\u202f\u2800\u3000]/g;
/** "> 5 days" is a comparison when it stands alone, and ">From" is how mailbox files escape a line. */
const FALSE_MARK = /^\s*>(?:From |=? ?[$€£]?\d)/;
const QUOTE_MARKS = /^[ \t]{0,8}>[> \t]*/;

export const toLine = (text: string, marked: boolean): Line => ({
  text,
  plain: text.trimStart().slice(0, LONGEST_EXAMINED).replace(/\s+/g, ' '),
  marked,
  kind: 'own',
});

export function toLines(body: string): Line[] {
  const rows = body
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(INVISIBLE, '')
    .replace(ODD_SPACE, ' ')
    .split('\n');
  const isMarked = (row: string | undefined): boolean => row !== undefined && QUOTE_MARKS.test(row);
  const lines = rows.slice(0, MOST_LINES).map((row, at): Line => {
    const alone = !isMarked(rows[at - 1]) && !isMarked(rows[at + 1]) && !rows[at - 1]?.trimEnd().endsWith('wrote:');
    const marked = isMarked(row) && !(alone && FALSE_MARK.test(row));
    const text = (marked ? row.replace(QUOTE_MARKS, '') : row.replace(/^>(?=From )/, '')).trimEnd();
    return toLine(text, marked);
  });
  const rest = rows.slice(MOST_LINES);
  if (rest.length === 0) return lines;
  const lumped = (marked: boolean): Line =>
    toLine(
      rest
        .filter((row) => isMarked(row) === marked)
        .join('\n')
        .trim(),
      marked,
    );
  return [...lines, lumped(false), lumped(true)];
}

export function setKind(lines: readonly Line[], kind: Line['kind']): void {
  for (const line of lines) line.kind = kind;
}

/** The unbroken stretches of lines that pass the test. */
export function runsOf(lines: readonly Line[], belongs: (line: Line) => boolean): Line[][] {
  const runs: Line[][] = [];
  let run: Line[] | undefined;
  for (const line of lines) {
    if (!belongs(line)) run = undefined;
    else if (run) run.push(line);
    else {
      run = [line];
      runs.push(run);
    }
  }
  return runs;
}

export const ownParagraphs = (lines: readonly Line[]): Line[][] =>
  runsOf(lines, ({ kind, plain }) => kind === 'own' && plain !== '');

/** Neighbouring lines of one kind become a part. Blank lines go with the part above. */
export function toParts(lines: readonly Line[]): BodyPart[] {
  const parts: { kind: Line['kind']; rows: string[] }[] = [];
  for (const { kind, text, plain } of lines) {
    const last = parts.at(-1);
    if (plain !== '' && last?.kind !== kind) parts.push({ kind, rows: [text] });
    else if (plain !== '' || last?.rows.at(-1) !== '') last?.rows.push(text);
  }
  return parts.map(({ kind, rows }) => ({ kind, text: rows.join('\n').trim() }));
}
