import type { Mail } from '../../core/mail.ts';
import { folded, nameWords } from '../../core/names.ts';
import { nicknamesOf } from '../../core/nicknames.ts';
import type { Person } from '../../core/person.ts';
import type { BodyPart } from '../../core/reading.ts';
import { inZone, type Zone } from '../../core/time/local-time.ts';

// What one mail gives away about its writer.

/** For each offset, the zone that most mail with it comes from stands first. */
const USUAL_ZONES = `America/New_York America/Chicago America/Los_Angeles America/Denver America/Sao_Paulo
  Europe/London Europe/Berlin Europe/Athens Europe/Moscow Asia/Dubai Asia/Karachi Asia/Kolkata Asia/Bangkok
  Asia/Singapore Asia/Tokyo Australia/Sydney Australia/Brisbane Australia/Adelaide Pacific/Auckland`.split(/\s+/);
const WIDEST_OFFSET = 14 * 60;

const twoDigits = (number: number): string => String(Math.floor(number)).padStart(2, '0');

/** The first of the `likely` zones, or of the usual ones, whose clocks fit the mail's date. */
export function zoneOf({ utcOffset, sentAt }: Pick<Mail, 'utcOffset' | 'sentAt'>, likely: Zone[]): Zone | undefined {
  // Exchange stamps +0000 on everyone's mail.
  if (!utcOffset || Math.abs(utcOffset) > WIDEST_OFFSET) return undefined;
  const fixed = `${utcOffset < 0 ? '-' : '+'}${twoDigits(Math.abs(utcOffset) / 60)}:${twoDigits(Math.abs(utcOffset) % 60)}`;
  return [...likely, ...USUAL_ZONES].find((zone) => inZone(sentAt, zone).offset === fixed) ?? fixed;
}

const CLOSINGS = new Set(
  `best br cheers cordially faithfully love regards respectfully rgds sent sincerely ta thank thanks thanx thx tks tx
  warmly yours`.split(/\s+/),
);
const SIGNED = /^(?:[\p{L} ]{2,25}[,!.] *)?[-~–— ]*(\p{Lu}\p{Ll}{1,14})(?: (\p{Lu}[\p{L}'’-]{1,30}))?$/u;

/** The name that someone signs with, when it is not their given name: "Bob" under a mail from Robert Hale. */
export function signedName(writer: Person, body: BodyPart[]): string | undefined {
  const [given = '', ...others] = nameWords(writer).map(folded);
  const signature = body.find(({ kind }) => kind === 'signature')?.text.slice(0, 200) ?? '';
  const lines = signature.split('\n').flatMap((line) => line.trim() || []);
  for (const line of lines.slice(0, 2)) {
    const [, signed, family] = SIGNED.exec(line) ?? [];
    if (!signed || CLOSINGS.has(folded(signed))) continue;
    const name = folded(signed);
    if (name === given || others.includes(name)) return undefined;
    // An assistant may sign someone else's mail, so the name must resemble the writer's.
    if (family ? others.includes(folded(family)) : name[0] === given[0] || nicknamesOf(given).includes(name))
      return signed;
  }
  return undefined;
}

const NAME = "(\\p{Lu}[\\p{L}-]{1,30}(?: \\p{Lu}[\\p{L}-]{1,30}){0,2})(?![\\p{L}'’-]| \\p{Lu})";
const MY_BOSS = '[Mm]y (?:new )?(?:line )?(?:manager|boss|supervisor)';
const I_AM = "I(?: am|['’]m)";
const SETTLED = `(?:I(?: have|['’]ve)? moved (?:in)?to|I (?:now )?(?:sit|work) in|${I_AM} (?:now )?based in|[Mm]y (?:new )?(?:desk|office) is (?:now )?in)`;
const BUILDING = '(?:(?:the )?(\\p{Lu}[\\p{L}\\d]{0,20}) [Bb]uilding|([Bb]uilding [\\p{Lu}\\d][\\p{L}\\d]{0,20}))';

const STATEMENTS = {
  manager: [
    `\\b${MY_BOSS} is (?:now )?${NAME}`,
    `(?:^|[,:] |that )${NAME} is (?:now )?${MY_BOSS}(?: now)?(?![\\p{L}'’])`,
    `\\b(?:I (?:now )?report|${I_AM} (?:now )?reporting) (?:directly )?to ${NAME}`,
  ],
  building: [`\\b${SETTLED} ${BUILDING}`],
  nickname: [`\\bI go by ${NAME}`],
};
const PATTERNS = Object.entries(STATEMENTS).flatMap(([kind, sources]) =>
  sources.map((source) => ({ kind: kind as keyof typeof STATEMENTS, pattern: new RegExp(source, 'u') })),
);
/** A question, a supposition, a denial or someone else's words state nothing. */
const NOT_PLAIN =
  /[?"“]|\b(?:if|unless|whether|suppose|imagine|wish|maybe|perhaps|not|never|said|says|wrote)\b|n['’]t/i;
const LONGEST_STATEMENT = 400;

/** What the writer plainly says of themselves. */
export function statementsIn({ sentences }: Pick<Mail, 'sentences'>): Partial<Record<keyof typeof STATEMENTS, string>> {
  const plain = sentences.filter(({ text }) => text.length <= LONGEST_STATEMENT && !NOT_PLAIN.test(text));
  return Object.fromEntries(
    plain.flatMap(({ text }) =>
      PATTERNS.flatMap(({ kind, pattern }) => {
        const found = pattern.exec(text)?.slice(1).find(Boolean);
        return found ? [[kind, found]] : [];
      }),
    ),
  );
}
