export interface Stretch {
  /** Where it starts in the text. */
  from: number;
  text: string;
  marked: boolean;
}

const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');

/** Cuts `text` into stretches, marking each quote's first appearance. Spacing is ignored, as mail is hard-wrapped. */
export function highlight(text: string, quotes: readonly string[]): Stretch[] {
  const dense = withoutSpaces(text);
  const positions = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const found = quotes.map(withoutSpaces).flatMap((quote) => {
    const at = quote ? dense.indexOf(quote) : -1;
    const [from, last] = [positions[at], positions[at + quote.length - 1]];
    return from === undefined || last === undefined ? [] : [{ from, to: last + 1 }];
  });

  const stretches: Stretch[] = [];
  let done = 0;
  function cutAt(end: number, marked: boolean): void {
    if (end <= done) return;
    stretches.push({ from: done, text: text.slice(done, end), marked });
    done = end;
  }
  for (const { from, to } of found.toSorted((a, b) => a.from - b.from)) {
    cutAt(from, false);
    cutAt(to, true);
  }
  cutAt(text.length, false);
  return stretches;
}
