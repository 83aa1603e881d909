import type { Message } from '../../core/message.ts';
import { folded, nameWords } from '../../core/names.ts';
import { nicknamesOf } from '../../core/nicknames.ts';
import { isMe } from '../../core/person.ts';
import type { KnownPerson, ReadingContext } from '../../core/reading.ts';

/** Addresses by folded name: "rick buy", "rick", "richard", "buy". */
type Index = Map<string, Set<string>>;

/** Ways to name someone, surest first. */
const FORMS = ['proper', 'familiar', 'family', 'initials'] as const;
export type NameForm = (typeof FORMS)[number];
type Circle = Record<NameForm, Index>;

function circleOf(people: readonly KnownPerson[]): Circle {
  const circle: Circle = { proper: new Map(), familiar: new Map(), family: new Map(), initials: new Map() };
  for (const person of people) {
    const add = (form: NameForm, name: string): void => {
      circle[form].set(name, (circle[form].get(name) ?? new Set<string>()).add(person.email));
    };
    const aliases = (person.aliases ?? []).map((alias) =>
      alias.includes('@') ? { email: alias } : { email: '', name: alias },
    );
    for (const spelling of [person, ...aliases]) {
      const [given, ...others] = nameWords(spelling).map(folded);
      const family = others.at(-1);
      if (!given) continue;
      for (const name of [given, ...nicknamesOf(given)]) {
        add(name === given ? 'proper' : 'familiar', name);
        if (family) add('proper', `${name} ${family}`);
      }
      if (!family) continue;
      add('proper', [given, ...others].join(' '));
      add('proper', `${given} ${family.charAt(0)}`);
      add('family', family);
      add('initials', given.charAt(0) + family.charAt(0));
    }
  }
  return circle;
}

const knownCircles = new WeakMap<readonly KnownPerson[], Circle>();

function knownCircle(people: readonly KnownPerson[]): Circle {
  const circle = knownCircles.get(people) ?? circleOf(people);
  knownCircles.set(people, circle);
  return circle;
}

export interface Match {
  /** More than one when the name fits several people equally well. */
  emails: string[];
  form: NameForm;
  onMessage: boolean;
}

/** Finds who bears a folded name. */
export type Roster = (name: string) => Match | undefined;

/** Looks among the To line first, then Cc, the sender, the user, and last the people that the user knows. */
export function rosterOf(message: Message, { me, people }: ReadingContext): Roster {
  const known = new Map(people.map((person) => [person.email, person]));
  const spellingsOf = (person: KnownPerson): KnownPerson[] => [
    person,
    ...[known.get(person.email), isMe(me, person.email) ? me : undefined].flatMap((other) =>
      other ? [{ ...other, email: person.email }] : [],
    ),
  ];
  const present = [message.to, message.cc, [message.from], [me]].map((line) => circleOf(line.flatMap(spellingsOf)));
  const lookUp = (
    name: string,
    circles: Circle[],
    forms: readonly NameForm[],
  ): Omit<Match, 'onMessage'> | undefined => {
    for (const form of forms) {
      const emails = circles.find((circle) => circle[form].has(name))?.[form].get(name);
      if (emails) return { emails: [...emails], form };
    }
    return undefined;
  };
  return (name) => {
    const here = lookUp(name, present, FORMS);
    if (here) return { ...here, onMessage: true };
    const elsewhere = lookUp(name, [knownCircle(people)], ['proper', 'familiar']);
    return elsewhere && { ...elsewhere, onMessage: false };
  };
}
