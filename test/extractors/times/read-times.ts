import type { Message } from '../../../core/message.ts';
import type { ReadingContext } from '../../../core/reading.ts';
import { inZone } from '../../../core/time/local-time.ts';
import { times } from '../../../extractors/times/index.ts';
import { johnsContext, sampleMail } from '../sample-mail.ts';

/** Thursday 4 March 2027, 09:00 in New York. Clocks change there on the 14th. */
export const THURSDAY = '2027-03-04T14:00:00.000Z';

export async function readTimes(
  text: string | string[],
  mail: Partial<Message> = {},
  context: Partial<ReadingContext> = {},
) {
  const sentence = [text].flat().map((one) => ({ text: one, paragraph: 0, listItem: false, maker: 'test' }));
  const board = {
    message: sampleMail({ sentAt: THURSDAY, ...mail }),
    context: { ...johnsContext, ...context },
    sentence,
  };
  return ((await times.read(board)).time ?? []).map((time) => ({ ...time, maker: 'times' }));
}

/** New York's wall clock as `03-09 14:00`, or `03-09` at midnight. */
export const local = (instant?: string) =>
  instant ? inZone(instant, 'America/New_York').toString().slice(5, 16).replace('T', ' ').replace(' 00:00', '') : '';
