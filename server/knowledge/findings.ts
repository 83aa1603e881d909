import type { Fact } from '../../core/knowledge.ts';
import { isOwn, type Mail, participantsOf } from '../../core/mail.ts';
import { hasName } from '../../core/names.ts';
import type { Person } from '../../core/person.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { addressSchema, describe, type Property } from '../../core/properties.ts';
import { earliest } from '../../core/time/instant.ts';
import type { Space } from '../space.ts';
import { signedName, statementsIn, zoneOf } from './clues.ts';
import { nameFit } from './find.ts';
import { knowledgeOf } from './knowledge.ts';
import { standing } from './sheet.ts';
import { CORRESPONDENCE, type Correspondence, type World } from './world.ts';

/** A mail to more people than this says nothing of whom the user knows. */
const CROWD = 15;
const MOST_NICKNAMES = 3;
const CONFIDENCE = { name: 0.9, signature: 0.8, offset: 0.6, statement: 0.5 };

/** A name in someone else's To line is hearsay, so only the user's own recipients count. */
export function peopleShownBy(mail: Mail): Person[] {
  const recipients = isOwn(mail) && mail.to.length + mail.cc.length <= CROWD ? [...mail.to, ...mail.cc] : [];
  return [mail.from, ...recipients].filter(({ email }) => addressSchema.safeParse(email).success);
}

/** What a batch of mail adds to what is known. */
export class Findings {
  private readonly found = new Map<string, Fact>();

  constructor(
    private readonly space: Space,
    private readonly world: World,
  ) {}

  get facts(): Fact[] {
    return [...this.found.values()];
  }

  async study(mail: Mail): Promise<void> {
    const { world } = this;
    const me = world.me.email;
    const writer = isOwn(mail) ? me : world.mainAddress(mail.from.email);
    // Mail is the user's own only in Sent Items.
    if (writer === me && !isOwn(mail)) return;
    const shown = new Map(peopleShownBy(mail).map((person) => [world.mainAddress(person.email), person]));
    for (const [email, person] of shown) {
      if (email === me || world.isRoom(email) || (isOwn(mail) && person === mail.from)) continue;
      this.count(email, isOwn(mail) ? 'wrote' : 'heard');
      if (hasName(person) && !(isOwn(mail) && this.learned(email, 'name')))
        this.note(mail, email, 'name', person.name, CONFIDENCE.name);
    }
    if (shown.has(writer)) await this.studyWriter(mail, writer);
  }

  private async studyWriter(mail: Mail, writer: string): Promise<void> {
    const said = statementsIn(mail);
    const signed = said.nickname ?? signedName(mail.from, (await this.space.read.mail.body(mail.id)) ?? []);
    const called = (this.learned(writer, 'nicknames')?.value as string[] | undefined) ?? [];
    if (signed && !called.includes(signed))
      this.note(mail, writer, 'nicknames', [...called, signed].slice(-MOST_NICKNAMES), CONFIDENCE.signature);

    if (this.world.isOutsider(writer)) {
      const former = this.world.sheet.held({ about: writer, property: 'timeZone', source: 'learned' });
      const likely = [...(former ? [String(former.value)] : []), this.world.me.timeZone];
      this.note(mail, writer, 'timeZone', zoneOf(mail, likely), CONFIDENCE.offset);
      return;
    }
    this.note(mail, writer, 'building', said.building, CONFIDENCE.statement);
    const manager = said.manager && (await this.colleagueCalled(said.manager, mail));
    if (manager !== writer) this.note(mail, writer, 'manager', manager, CONFIDENCE.statement);
  }

  /** The one colleague of that name on the mail or, failing that, anywhere. */
  private async colleagueCalled(name: string, mail: Mail): Promise<string | undefined> {
    const colleagues = (people: Person[]): string[] => [
      ...new Set(people.map(({ email }) => this.world.mainAddress(email)).filter((one) => !this.world.isOutsider(one))),
    ];
    const present = colleagues(participantsOf(mail).filter((person) => nameFit(name, person)));
    if (present.length > 0) return present.length === 1 ? present[0] : undefined;
    const met = this.facts.filter(({ property }) => property === 'name');
    const known = await knowledgeOf(this.space)
      .find(name)
      .catch((error) => (error instanceof PortFailure ? [] : Promise.reject(error)));
    const [only, second] = colleagues([
      ...met.map(({ about, value }) => ({ email: about, name: String(value) })).filter((one) => nameFit(name, one)),
      ...known.flat(),
    ]);
    return second ? undefined : only;
  }

  private learned(about: string, property: Property): Fact | undefined {
    const held = this.world.sheet.held({ about, property, source: 'learned' });
    return held && standing(held);
  }

  private keep(fact: Fact): void {
    this.world.sheet.put({ ...fact, refused: this.world.sheet.held(fact)?.refused });
    this.found.set(`${fact.property} ${fact.about}`, fact);
  }

  private count(about: string, way: keyof Correspondence): void {
    const counts = this.world.correspondence(about);
    const value = { ...counts, [way]: counts[way] + 1 };
    this.keep({ about, property: CORRESPONDENCE, value, source: 'learned', confidence: 1, at: this.space.now });
  }

  /** Mail can come in any order, and the newest has the last word. */
  private note(mail: Mail, about: string, property: Property, found: unknown, confidence: number): void {
    if (found === undefined) return;
    const [value, at] = [describe(property).schema.safeParse(found).data, earliest(mail.sentAt, this.space.now)];
    const former = this.learned(about, property);
    if (value === undefined || (former && (former.at > at || former.value === value))) return;
    if (this.world.sheet.about(about).some((fact) => fact.property === property && fact.value === value)) return;
    this.keep({ about, property, value, source: 'learned', confidence, at, mailId: mail.id });
  }
}
