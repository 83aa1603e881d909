import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SAMPLE_USER } from '../../../connectors/local/sample-cast.ts';
import { sampleMail } from '../../../connectors/local/sample-mail.ts';
import { DAY, elapsed } from '../../../core/time/instant.ts';

const WEDNESDAY = '2027-03-10T15:00:00.000Z';
const textOf = (now, source) => sampleMail(now, 'Europe/London').find((one) => one.source === source).message.text;

test('at any time and in any zone, the same mails lie in the last fortnight, each after the one it answers', () => {
  const ids = sampleMail(WEDNESDAY, 'UTC').map(({ message }) => message.messageId);
  expect(new Set(ids).size).toBe(42);
  const moments = fc.date({ min: new Date('2026-01-01'), max: new Date('2030-01-01'), noInvalidDate: true });
  const zones = fc.constantFrom('America/Los_Angeles', 'Asia/Kolkata', 'Pacific/Auckland', '+05:45');
  const property = fc.property(moments, zones, (date, zone) => {
    const seen = [];
    for (const { message } of sampleMail(date.toISOString(), zone)) {
      expect(elapsed(message.sentAt, date.toISOString())).toBeGreaterThan(0);
      expect(elapsed(message.sentAt, date.toISOString())).toBeLessThan(14 * DAY);
      expect(seen).toEqual(expect.arrayContaining(message.references));
      seen.push(message.messageId);
    }
    expect(seen).toEqual(ids);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('deadlines are worded from the day of writing', () => {
  expect(textOf(WEDNESDAY, 'sample/board-update/1')).toContain('by Friday?');
  expect(textOf('2027-03-12T15:00:00.000Z', 'sample/board-update/1')).toContain('by Tuesday 16 March?');
  expect(textOf(WEDNESDAY, 'sample/objectives/1')).toContain('half an hour next week');
  expect(textOf('2027-03-08T15:00:00.000Z', 'sample/objectives/1')).toContain('in the week of 15 March');
});

test('a reply quotes the mail before it, as Outlook does', () => {
  expect(textOf(WEDNESDAY, 'sample/pilot-figures/2')).toContain(
    'From: Hugh Pemberton <hugh.pemberton@ashgrove.example>\nSent: 4 March 2027 10:30\n',
  );
});

test("every address is invented, and the user's own mail is in Sent", () => {
  for (const { message, folder } of sampleMail(WEDNESDAY, 'UTC')) {
    for (const { email } of [message.from, ...message.to, ...message.cc]) expect(email).toMatch(/\.example$/);
    expect(folder).toBe(message.from.email === SAMPLE_USER.email ? 'sent' : 'inbox');
  }
});
