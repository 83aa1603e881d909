/** A group that matches any of the phrases, which are themselves patterns. */
export const anyOf = (phrases: readonly string[]): string => `(?:${phrases.join('|')})`;

/** Finds any of the phrases as whole words, in any case. */
export const phrasePattern = (phrases: readonly string[], flags = 'i'): RegExp =>
  new RegExp(`\\b${anyOf(phrases)}(?!\\w)`, flags);
