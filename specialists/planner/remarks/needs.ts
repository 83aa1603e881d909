/** Words for the same equipment. A room's feature is known by any word of its group, or else by its own name. */
const KINDS = [
  /\b(?:projectors?|projection|beamer|displays?|(?:a|big|large) screen|(?:show|project)(?:ing)? (?:\w+ )?slides)\b/i,
  /\b(?:recording|recorded|record (?:it|my|the|our)|film(?:ed|ing)|video(?:ed|taped)|taped|captured?|cameras?)\b/i,
  /\b(?:labs?|laboratory|(?:work)?benches|fume (?:hood|cupboard))\b/i,
  /\b(?:whiteboards?|flip ?charts?)\b/i,
  /\b(?:wheelchair|step-free|accessible)\b/i,
  /\b(?:video|video[- ]?(?:conferenc\w+|link|call)|dial(?:ling|ing)? in)\b/i,
  /\b(?:audio|microphones?|sound system)\b/i,
];

const WANT =
  /\b(?:need\w*|requir\w+|must|ha(?:ve|s) to|essential|vital|rel(?:y|ies|ying)|depends?|would like|'d like|wants?|insists?|please|make sure|ensure|(?:can|could|may) (?:I|we|you|it|my|the)|without|will be using|'ll be using|asked (?:for|that))\b/i;
const NO_WANT =
  /\b(?:(?:don't|do not|won't|will not|doesn't|does not|no longer|not|no) (?:\w+ ){0,2}?(?:need|requir|want|wish)\w*|(?:manage|do|fine) without|not be (?:recorded|filmed)|unnecessary|(?:not|isn't|no longer) (?:necessary|essential)|(?:ignore|disregard|withdraw) (?:my|the|what)\b)\b/i;
/** Equipment's words in another sense: a workplace, or a film that exists. */
const OTHER_SENSE =
  /\b(?:[Mm]y|[Oo]ur|(?<= )\p{Lu}\p{L}+(?= L)) [Ll]ab(?:oratory|s)?\b(?! (?:session|class|demo|exercise))|\b(?:send|share|watch|find|link to) (?:\w+ ){0,2}(?:recording|video)s?\b/gu;
const ASKS =
  /^\W*(?:do|will) (?:I|we) (?:need|have) to\b|\b(?:tell me|know|ask) (?:whether|if)\b(?!.*\b(?:need|could|can)\b)/i;

function featuresIn(text: string, features: string[]): string[] {
  const words = ` ${text.toLowerCase().replace(/[^\p{L}\d]+/gu, ' ')} `;
  return features.filter(
    (feature) =>
      KINDS.find((kind) => kind.test(feature))?.test(text) ||
      [' ', 's '].some((end) => words.includes(` ${feature.replace(/[^\p{L}\d]+/gu, ' ')}${end}`)),
  );
}

/** The rooms' features that a sentence asks for, and those that it says it can do without. */
export function needsIn(sentence: string, features: string[]): { wanted: string[]; unwanted: string[] } {
  const clauses = sentence
    .replaceAll('’', "'")
    .replace(OTHER_SENSE, ' ')
    .split(/;|\bbut\b/i);
  const isUnwanted = (clause: string): boolean =>
    NO_WANT.test(clause) && !/\b(?:can't|cannot) (?:do|manage)/i.test(clause);
  const among = (holds: (clause: string) => boolean): string[] => featuresIn(clauses.filter(holds).join(' '), features);
  return {
    wanted: among((clause) => WANT.test(clause) && !ASKS.test(clause) && !isUnwanted(clause)),
    unwanted: among(isUnwanted),
  };
}
