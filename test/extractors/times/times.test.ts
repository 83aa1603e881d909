import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { TimeMention } from '../../../core/time/mention.ts';
import { johnsContext } from '../sample-mail.ts';
import { local, readTimes } from './read-times.ts';

function brief({ kind, start, end, minutes, pattern, excluded }: TimeMention) {
  const not = excluded ? 'not ' : '';
  if (kind === 'duration') return `${minutes} min`;
  if (kind === 'pattern')
    return `${not}every ${pattern?.weekdays ?? 'day'} ${pattern?.from ?? ''}..${pattern?.until ?? ''}`;
  return not + (kind === 'range' || kind === 'open' ? `${local(start)}..${local(end)}` : local(start));
}

describe('written on Thursday 4 March', () => {
  it.each([
    ['Next Tuesday would be best.', '03-09'],
    ['Please return it by the 19th.', '03-19'],
    ['It is due on the 2nd.', '04-02'],
    ['See you Monday at 2.', '03-08 14:00'],
    ['Say half past ten tomorrow.', '03-05 10:30'],
    ['Dinner on Friday at 8?', '03-05 20:00'],
    ['I need it by COB Thursday.', '03-04 17:00'],
    ['Send it by the end of the week.', '03-05'],
    ['Send it by the end of next week.', '03-12'],
    ['Send it by month-end.', '03-31'],
    ['It ships in 3 working days.', '03-09'],
    ['Can we meet in 2 weeks at 11am?', '03-18 11:00'],
    ['A week on Monday is fine.', '03-15'],
    ['The first Monday of April is free.', '04-05'],
    ['We close for Good Friday.', '03-26'],
    ['My token expired on Monday.', '03-01'],
    ['Tuesday between 3 and 5pm.', '03-09 15:00..03-09 17:00'],
    ["I've got a class on Wednesday.", '03-10'],
    ['Tuesday 11-1 is open.', '03-09 11:00..03-09 13:00'],
    ['Leave from 12 to 16 April.', '04-12..04-17'],
    ['Away 4 to 22 next month.', '04-04..04-23'],
    ['It ships in 2-3 days.', '03-07'],
    ['The day after next Tuesday.', '03-10'],
    ['Say 3pm-ish Friday, or Monday at 16h.', '03-05 15:00; 03-08 16:00'],
    ['Off between the ninth and the twelfth of April.', '04-09..04-13'],
    ['Back Friday 19 at 4.', '03-19 16:00'],
    ['Next week, how about on Wednesday?', '03-10'],
    ['Try the week of 22 March.', '03-22..03-29'],
    ['Early next week, perhaps.', '03-08..03-11'],
    ['Next week, Wednesday or later.', '03-10..03-15'],
    ['Monday after 3.', '03-08 15:00..'],
    ['Before noon tomorrow.', '..03-05 12:00'],
    ['It takes an hour and a half.', '90 min'],
    ['A 45-minute call.', '45 min'],
    ['Mon 9am / Tue 1pm / Wed 11am', '03-08 09:00; 03-09 13:00; 03-10 11:00'],
    ['Tue 10-12, Wed 2-4', '03-09 10:00..03-09 12:00; 03-10 14:00..03-10 16:00'],
    ['The 9th or 10th of April.', '04-09; 04-10'],
    ['2pm or 4pm on Tuesday.', '03-09 14:00; 03-09 16:00'],
    ['Move it from Tuesday to Wednesday.', '03-09; 03-10'],
    ['Any day but Friday.', 'not 03-05'],
    ['Not Monday or Tuesday.', 'not 03-08; not 03-09'],
    ["I can't do Monday, but Tuesday works.", 'not 03-08; 03-09'],
    ['Friday is no good.', 'not 03-05'],
    ['Not mornings.', 'not every day 08:00..12:00'],
    ['Fridays after 2 are quiet.', 'every 5 14:00..'],
    ['Monday at 3pm PT.', '03-08 18:00'],
    ['16 March at 3pm London time.', '03-16 11:00'],
    ['30 March at 3pm Europe/London.', '03-30 10:00'],
    ['Monday 15:00 UTC+1.', '03-08 09:00'],
  ])('%s', async (text, wanted) => expect((await readTimes(text)).map(brief).join('; ')).toBe(wanted));

  it.each([
    'Call me on 713-853-1234 or +44 20 7946 0958.',
    'Upgrade to v2.10.3 or version 3.12.',
    'It costs $12.30, up by 3.',
    'We may need more, so I sat down in the sun.',
    'The second one works.',
    'Give me a second.',
    'See pages 2 to 4 and look at 3 of them.',
    'Support runs 24/7 and 1/2 of it is remote.',
    'Good morning, and have a great weekend!',
    'Let us keep our 1:1.',
    'Send it ASAP.',
  ])('finds no time in: %s', async (text) => expect(await readTimes(text)).toEqual([]));
});

describe('context', () => {
  const starts = async (...words: Parameters<typeof readTimes>) =>
    (await readTimes(...words)).map(({ start }) => local(start));

  it('carries a day and a week into the next sentence', async () => {
    expect(await starts(['How is Tuesday?', "I'm free from 1 to 3."])).toEqual(['03-09', '03-09 13:00']);
    expect(await starts(['Next week, then.', 'Friday is best.'])).toEqual(['03-08', '03-12']);
  });

  it("prefers the sender's known zone, then the header's offset, then the user's zone", async () => {
    const people = [{ email: 'fred@a.example', timeZone: 'America/Los_Angeles' }];
    expect(await starts('Monday at 2 my time.', { utcOffset: 60 }, { people })).toEqual(['03-08 17:00']);
    expect(await starts('Monday at 2 your time.', {}, { people })).toEqual(['03-08 14:00']);
    expect(await starts('Monday at 2.', { utcOffset: 60 })).toEqual(['03-08 08:00']);
    expect(await starts('Monday at 2.', { utcOffset: 0 })).toEqual(['03-08 14:00']);
    expect(await starts('16 March at 2.', { utcOffset: -300 })).toEqual(['03-16 14:00']);
  });

  it('keeps what was said apart from what was assumed', async () => {
    const [time] = await readTimes('Monday at 2.', { utcOffset: -300 });
    expect(time).toMatchObject({
      said: { weekday: 1, hour: 14, minute: 0 },
      assumed: ['New York time', 'the time is 14:00'],
    });
  });

  it("settles 04/05 by the user's locale, or gives both readings", async () => {
    const read = async (locale?: string) =>
      (await readTimes('Due 04/05.', {}, { me: { ...johnsContext.me, locale } })).flatMap((time) => [
        local(time.start),
        local(time.otherStart),
      ]);
    expect(await read('en-GB')).toEqual(['05-04', '']);
    expect(await read('en-US')).toEqual(['04-05', '']);
    expect(await read()).toEqual(['04-05', '05-04']);
  });

  it.each(['The afternoon one works.', 'I prefer the Tuesday one.'])('finds no hour in %j', async (text) => {
    expect((await readTimes(text)).map(({ said }) => said.hour)).toEqual([undefined]);
  });

  it('reads only full dates in a mail that has no date', async () => {
    expect(await starts('Tomorrow, or else 9 March 2027.', { sentAt: null })).toEqual(['03-09']);
  });

  it('gives sound spans and ranges for any run of time words', async () => {
    const words =
      'at by to from - and or , 0 2 12 24 31 99 2:30 pm am noon midnight Tuesday next last week month of the end Feb 29th 4/5 morning tonight hours days in not after every ET now for'.split(
        ' ',
      );
    const sound = async (picked: string[]) => {
      const text = picked.join(' ');
      for (const time of await readTimes(text)) {
        expect(text.slice(time.span.from, time.span.to)).toBe(time.text);
        if (time.start && time.end) expect(time.start <= time.end).toBe(true);
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.constantFrom(...words), { maxLength: 9 }), sound), {
      seed: 3,
      numRuns: 1500,
    });
  });
});
