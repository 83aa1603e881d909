import { createInterface } from 'node:readline/promises';
import { Refusal } from '../../core/errors.ts';
import type { Identity } from '../../core/person.ts';
import { guessOwner, type Survey } from '../intake/survey.ts';
import { addresses, type IdentityOptions } from './options.ts';
import { warn } from './output.ts';

export const systemZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

async function askWho(candidates: string[]): Promise<string[]> {
  if (!process.stdin.isTTY) {
    const likely = candidates.length > 0 ? ` Likely: ${candidates.join(', ')}.` : '';
    throw new Refusal('invalid', `The mail does not show whose mailbox it is. Say so with --me ADDRESS.${likely}`);
  }
  warn(['Whose mailbox is this?', ...candidates.map((email, index) => `  ${index + 1}  ${email}`)].join('\n'));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    for (;;) {
      const reply = await terminal.question('A number, or your address: ');
      const address = candidates[Number(reply) - 1] ?? reply;
      if (address.includes('@')) return addresses(address);
    }
  } finally {
    terminal.close();
  }
}

async function ownerOf(survey: Survey): Promise<string[]> {
  if (survey.items.length === 0 && survey.damaged.length > 0)
    throw new Error(survey.damaged.map(({ source, cause }) => `${source}: ${cause}`).join('\n'));
  const { candidates, sure } = guessOwner(survey);
  const emails = candidates.map(({ email }) => email);
  if (!sure) return askWho(emails);
  warn(`This looks like the mailbox of ${emails[0]}. If not, say whose it is with --me ADDRESS.`);
  return emails.slice(0, 1);
}

/** Who the user is: as the options say, else as the mail shows, else as they answer. */
export async function identify(
  { me, name, tz, locale }: IdentityOptions,
  survey: () => Promise<Survey>,
): Promise<Identity> {
  const [email = '', ...aliases] = me ?? (await ownerOf(await survey()));
  return { email, aliases, name, timeZone: tz ?? systemZone(), locale };
}
