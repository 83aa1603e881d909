import { hasName, nameWords } from './names.ts';
import type { SpecialistContext } from './specialist.ts';
import { listed } from './wording.ts';

/** A mail's text as the user would send it: a greeting by first names, the paragraphs, and the user's sign-off. */
export function signed(
  greeted: string[],
  paragraphs: string[],
  { me, settings }: Pick<SpecialistContext, 'me' | 'settings'>,
): string {
  const greeting = greeted.length > 0 && greeted.length <= 3 ? `Hi ${listed(greeted)},` : 'Hello,';
  const signOff = ['Best regards,', ...(hasName(me) ? nameWords(me).slice(0, 1) : [])].join('\n');
  return [greeting, ...paragraphs, settings.signOff ?? signOff].join('\n\n');
}
