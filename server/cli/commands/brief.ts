import { briefingInWords, type Wish, wishSchema, withLines } from '../../../core/briefing.ts';
import { Refusal } from '../../../core/errors.ts';
import { validate } from '../../../core/validate.ts';
import { previewBriefing } from '../../briefings/requests.ts';
import type { Space } from '../../space.ts';
import { hasData, openWithConnectors, ownerOfData } from '../data-folder.ts';
import { show } from '../output.ts';

interface Options {
  data: string;
  me?: string[];
  days?: number;
  json?: boolean;
}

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

export async function brief(kind: string, words: string[], options: Options): Promise<void> {
  if (!hasData(options.data))
    throw new Error(`There is no Radar data in ${options.data}. Read mail in with "radar import PATH".`);
  const radar = await openWithConnectors(options.data);
  try {
    const space = radar.space((await ownerOfData(radar, options.me)).id);
    const briefing = await previewBriefing(space, await wishFor(space, kind, words.join(' '), options.days));
    const shown = withLines(briefing, ({ leftOut }) => !leftOut);
    await show(options.json, { ...shown, text: briefingInWords(briefing) }, ({ text }) => text);
  } finally {
    await radar.close();
  }
}
