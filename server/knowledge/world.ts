import type { Fact, Profile, Relation } from '../../core/knowledge.ts';
import { folded } from '../../core/names.ts';
import { type Identity, isMe } from '../../core/person.ts';
import type { Property } from '../../core/properties.ts';
import type { Room } from '../../core/reading.ts';
import { outsiderTest } from '../actions/outsiders.ts';
import type { Space } from '../space.ts';
import type { HeldFact } from '../store/facts.ts';
import { Sheet } from './sheet.ts';

/** How many mails the user wrote to someone, and got from them. */
export const CORRESPONDENCE = 'correspondence';
export interface Correspondence {
  wrote: number;
  heard: number;
}

/** A value, and the facts that it follows from. */
export interface Conclusion {
  value: string;
  from: Fact[];
}

const LONGEST_CHAIN = 10;
/** What ties subjects to each other. With these, a few people can be understood without loading everyone. */
const LINKS: Property[] = ['manager', 'members', 'addresses', 'building'];

/** On the scale of `closeness`, where having been written to once is 2. */
const NEARNESS: Record<Relation, number> = {
  me: 0,
  manager: 3,
  report: 1.8,
  teammate: 1.6,
  'senior-manager': 1.4,
  colleague: 1,
  outsider: 0,
};

export const wordsOf = (text: string): string[] => folded(text).match(/[\p{L}\d]+/gu) ?? [];

/** The user's people, groups and rooms as the facts show them, with what follows from those facts. */
export class World {
  /** "My manager is …" for the user, then for their manager, and so on upwards. */
  readonly chain: Fact[] = [];
  private readonly owners = new Map<string, string>();
  private readonly memberships = new Map<string, Fact[]>();
  private readonly buildings: Map<string, Fact>;

  constructor(
    readonly sheet: Sheet,
    readonly me: Identity,
    readonly isOutsider: (email: string) => boolean,
  ) {
    for (const { about } of sheet.having('addresses')) {
      for (const address of sheet.value(about, 'addresses') ?? []) this.owners.set(address, about);
    }
    for (const group of sheet.having('members')) {
      for (const member of this.membersOf(group.about))
        this.memberships.set(member, [...(this.memberships.get(member) ?? []), group]);
    }
    this.buildings = new Map(sheet.having('building').map((fact) => [wordsOf(String(fact.value)).join(' '), fact]));
    for (let below = me.email; this.chain.length < LONGEST_CHAIN; ) {
      const [link, above] = [sheet.best(below, 'manager'), this.managerOf(below)];
      if (!link || !above || above === me.email || this.chain.some(({ about }) => about === above)) break;
      this.chain.push(link);
      below = above;
    }
  }

  /** Everything or, for speed, only what bears on some people. */
  static async of(space: Space, people?: string[]): Promise<World> {
    const me = await space.read.account.get();
    const isOutsider = outsiderTest(me, await space.connector());
    const worldOf = (facts: HeldFact[]): World => new World(new Sheet(facts), me, isOutsider);
    if (!people) return worldOf(await space.read.facts.all());
    const links = await space.read.facts.withProperty(LINKS);
    const outline = worldOf(links);
    const groups = outline.sheet.having('members').map(({ about }) => about);
    const subjects = [...groups, ...people.map((email) => outline.mainAddress(email))];
    return worldOf([...links, ...(await space.read.facts.about(subjects))]);
  }

  mainAddress(email: string): string {
    return isMe(this.me, email) ? this.me.email : (this.owners.get(email) ?? email);
  }

  managerOf(email: string): string | undefined {
    const manager = this.sheet.value(email, 'manager');
    return manager && this.mainAddress(manager);
  }

  /** From the user's own manager upwards. */
  get managers(): string[] {
    return this.chain.flatMap(({ about }) => this.managerOf(about) ?? []);
  }

  membersOf(group: string): string[] {
    return [...new Set((this.sheet.value(group, 'members') ?? []).map((email) => this.mainAddress(email)))];
  }

  /** The `members` facts that name this person. */
  groupsOf(email: string): Fact[] {
    return this.memberships.get(email) ?? [];
  }

  relationTo(address: string): Relation {
    const email = this.mainAddress(address);
    if (email === this.me.email) return 'me';
    const [level, manager] = [this.managers.indexOf(email), this.managerOf(email)];
    if (level >= 0) return level === 0 ? 'manager' : 'senior-manager';
    if (manager === this.me.email) return 'report';
    if (manager && manager === this.managers[0]) return 'teammate';
    return this.isOutsider(email) ? 'outsider' : 'colleague';
  }

  /** Everyone of whom something is known, and everyone whom a fact names. */
  get people(): string[] {
    const described = this.sheet.subjects.filter((about) => this.sheet.about(about).length > 0);
    const managers = this.sheet.having('manager').map(({ value }) => String(value));
    const everyone = [this.me.email, ...described, ...managers, ...this.memberships.keys()]
      .filter((about) => about.includes('@') && !this.isRoom(about))
      .map((email) => this.mainAddress(email));
    return [...new Set(everyone)];
  }

  /** It stays a room after the user has removed it, so that it never passes for a person. */
  isRoom(about: string): boolean {
    return (['user', 'directory'] as const).some((source) => this.sheet.held({ about, property: 'room', source }));
  }

  get rooms(): Room[] {
    const { sheet } = this;
    return sheet.having('room').map(({ about: email, value }) => ({
      email,
      name: String(value),
      building: sheet.value(email, 'building'),
      floor: sheet.value(email, 'floor'),
      capacity: sheet.value(email, 'capacity'),
      features: sheet.value(email, 'features'),
    }));
  }

  correspondence(email: string): Correspondence {
    return (this.sheet.best(email, CORRESPONDENCE)?.value as Correspondence | undefined) ?? { wrote: 0, heard: 0 };
  }

  /** Anyone can write to the user, so that only breaks ties. */
  closeness(email: string): number {
    const { wrote, heard } = this.correspondence(email);
    return 2 * Math.log2(1 + wrote) + NEARNESS[this.relationTo(email)] + (0.1 * heard) / (1 + heard);
  }

  /** The closest first, without the user. */
  get contacts(): string[] {
    return this.people
      .filter((email) => email !== this.me.email)
      .map((email) => ({ email, closeness: this.closeness(email) }))
      .sort((a, b) => b.closeness - a.closeness)
      .map(({ email }) => email);
  }

  /** A group's value is a default for its members: it beats only what was guessed from their mail. */
  inherited(email: string, property: 'timeZone' | 'building'): Conclusion | undefined {
    const own = this.sheet.best(email, property);
    if (own && own.source !== 'learned') return undefined;
    if (property === 'timeZone' && email === this.me.email) return undefined;
    for (const membership of this.groupsOf(email)) {
      const fact = this.sheet.best(membership.about, property);
      if (fact) return { value: String(fact.value), from: [membership, fact] };
    }
    return property === 'building' ? this.buildingOfOffice(email) : undefined;
  }

  /** An office such as "North 2.14" lies in the known building whose name it starts with, or ends with. */
  private buildingOfOffice(email: string): Conclusion | undefined {
    const office = this.sheet.best(email, 'office');
    if (!office) return undefined;
    const words = ` ${wordsOf(String(office.value)).join(' ')} `;
    const [match] = [...this.buildings]
      .filter(([name]) => words.startsWith(` ${name} `) || (/\p{L}/u.test(name) && words.endsWith(` ${name} `)))
      .sort(([a], [b]) => b.length - a.length);
    return match && { value: String(match[1].value), from: [office] };
  }

  profile(address: string): Profile {
    const [{ sheet, me }, email] = [this, this.mainAddress(address)];
    const effective = (property: 'timeZone' | 'building'): string | undefined =>
      this.inherited(email, property)?.value ?? sheet.value(email, property);
    const calendars = [email, ...this.groupsOf(email).map(({ about }) => about)];
    return {
      email: address,
      name: (email === me.email && me.name) || sheet.value(email, 'name'),
      timeZone: email === me.email ? me.timeZone : effective('timeZone'),
      manager: this.managerOf(email),
      building: effective('building'),
      holidays: [...new Set(calendars.flatMap((about) => sheet.value(about, 'holidays') ?? []))].sort(),
    };
  }
}
