/** Words of asking, promising, handing over and time, which any ask shares with any reply. */
const PLAIN = new Set(
  `a about after again ago ahead all already also am an and any anyone anything are around as asap ask at attach back be been before
   both but by can cob come could day did do does done down eod end everything few find first for from get give go going good got
   great had has have hear hello help here hey hi hope how i if in into is it its just kindly know later latest let like look make
   may me mind moment more morning afternoon evening much must my need never new next no noon not now of off ok okay on once one
   or our out over please pm possible quick really reminder rest send sent shall share shortly should so some soon sorry still sure
   take tell than thank thanks that the their them then there these they thing this those though till time to today tomorrow tonight
   too until up update us very wait want was way we week well were what when where which while who why will with work would yes
   yet you your answer monday tuesday wednesday thursday friday saturday sunday news luck chance status urgent urgently actually
   worry ignore bother longer found follow chase check progress eta handle deal care problem course absolutely certainly`.split(
    /\s+/,
  ),
);

const stem = (word: string): string =>
  word.replace(/(?<=\p{L}{3})(?:ations?|ing|ed|al|es|e|s)$/u, '').replace(/(.)\1$/, '$1');

/** The words by which a text can be told from others about the same people. `names` are left out. */
export function tellingWords(text: string, names: ReadonlySet<string> = new Set()): Set<string> {
  const words =
    text
      .toLowerCase()
      .replace(/n['’]t\b|['’]\p{L}+/gu, '')
      .match(/\p{L}[\p{L}\d]+/gu) ?? [];
  return new Set(
    words
      .filter((word) => ![word, stem(word), `${stem(word)}e`].some((form) => PLAIN.has(form)) && !names.has(word))
      .map(stem),
  );
}

export const shared = (a: ReadonlySet<string>, b: ReadonlySet<string>): string[] =>
  [...a].filter((word) => b.has(word));
