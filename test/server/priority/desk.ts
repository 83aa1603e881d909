import { DAY, HOUR, later } from '../../../core/time/instant.ts';
import { takeIn } from '../../../server/intake/intake.ts';
import { ME, proposal, readMail, START } from '../harness.ts';

export const [BO, CY, DEV] = ['Bo Tran', 'Cy Vale', 'Dev Rao'].map((name) => ({
  name,
  email: `${name.split(' ')[0].toLowerCase()}@corp.example`,
}));

/** The fields of a mail that holds one task, named as the mail is. */
export const ask = (description, from = BO, fields = {}, mail = {}) => ({
  subject: description,
  from,
  proposals: [proposal({ description, originator: from.email, evidence: [description], ...fields })],
  ...mail,
});

export const replyTo = (mail, after = HOUR, fields = {}) =>
  readMail({
    subject: `RE: ${mail.subject}`,
    references: [mail.messageId],
    folder: 'sent',
    from: ME,
    to: [mail.from],
    sentAt: later(mail.sentAt, after),
    ...fields,
  });

/** Twelve days on which the user answered Cy within the hour, and never Bo. */
export const importHabits = (h) =>
  h.write(async (tx) => {
    for (let day = 3; day < 15; day += 1) {
      const [left, answered] = [BO, CY].map((from) =>
        readMail({ from, subject: `${from.name} ${day}`, sentAt: later(START, -day * DAY) }),
      );
      for (const read of [left, answered, replyTo(answered.mail)]) await takeIn(tx, read, true);
    }
  });
