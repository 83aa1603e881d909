export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** `1 task`, `2 tasks`. */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
