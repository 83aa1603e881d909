import { briefingInWords, type Wish, wishSchema, withLines } from '../../../core/briefing.ts';
import { Refusal } from '../../../core/errors.ts';
import { validate } from '../../../core/validate.ts';
import { previewBriefing } from '../../briefings/requests.ts';
import type { Space } from '../../space.ts';
import { openWithConnectors } from '../data-folder.ts';
import { show } from '../output.ts';
import { type OwnerOptions, withOwnerOfData } from '../owner.ts';

async function wishFor({ read }: Space, kind: string, words: string, days?: number): Promise<Wish> {
  if (days !== undefined && kind !== 'status') throw new Refusal('invalid', '--days is for a status briefing.');
  if (kind === 'status') return validate(wishSchema, { kind, days, topic: words || undefined });
  if (kind !== 'thread') {
    if (words) throw new Refusal('invalid', `A ${kind} briefing takes no words.`);
    return validate(wishSchema, { kind });
  }
  if (!words) throw new Refusal('invalid', 'Name the thread by words from its subject: radar brief thread WORDS.');
  const [newest] = await read.mail.list({ search: words }, { offset: 0, limit: 1 });
  if (!newest) throw new Refusal('not-found', `No mail has "${words}" in its subject or among its people.`);
  return { kind, mailId: newest.id };
}

export function brief(kind: string, words: string[], options: OwnerOptions & { days?: number }): Promise<void> {
  const printBriefing = async (space: Space): Promise<void> => {
    const briefing = await previewBriefing(space, await wishFor(space, kind, words.join(' '), options.days));
    const shown = withLines(briefing, ({ leftOut }) => !leftOut);
    await show(options.json, { ...shown, text: briefingInWords(briefing) }, ({ text }) => text);
  };
  return withOwnerOfData(options, printBriefing, openWithConnectors);
}
