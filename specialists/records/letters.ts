import type { Action } from '../../core/action.ts';
import type { Mail } from '../../core/mail.ts';
import { bareSubject } from '../../core/message.ts';
import { hasName, nameWords } from '../../core/names.ts';
import { cell, changedColumns, nameOfRow, type RowChange } from '../../core/register.ts';
import { signed } from '../../core/signed.ts';
import type { SpecialistContext } from '../../core/specialist.ts';

function reply({ id, from, subject }: Mail, words: string, context: SpecialistContext): Action {
  const text = signed(hasName(from) ? nameWords(from).slice(0, 1) : [], [words], context);
  const title = `Re: ${bareSubject(subject)}`.slice(0, 250);
  return { do: 'send', mail: { to: [from.email], cc: [], subject: title, text, inReplyTo: id } };
}

/** It gives the new values and never the old, which the sender may have no business knowing. */
export function thanks(mail: Mail, register: string, change: RowChange, context: SpecialistContext): Action {
  const { before, after } = change;
  const fields = changedColumns(change).map((column) => `${column}: ${cell(after, column) || '(removed)'}`);
  const done =
    before && after
      ? `I have updated the entry for ${nameOfRow(after)} in “${register}”:\n\n${fields.join('\n')}`
      : `I have ${after ? `added ${nameOfRow(after)} to` : `removed ${nameOfRow(before ?? {})} from`} “${register}”.`;
  return reply(mail, `Thank you for letting me know. ${done}`, context);
}

export const enquiry = (mail: Mail, context: SpecialistContext): Action =>
  reply(
    mail,
    'Thank you for letting me know. Could you tell me which entry to change, and exactly what it should say?',
    context,
  );
