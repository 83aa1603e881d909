let conjunction: Intl.ListFormat | undefined;

/** `Ann, Bo and Cy`. */
export function listed(items: Iterable<string>): string {
  conjunction ??= new Intl.ListFormat('en-GB');
  return conjunction.format(items);
}

/** `1 task`, `2 tasks`. */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;
