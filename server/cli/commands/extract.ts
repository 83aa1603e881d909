import type { Damaged } from '../../../core/message.ts';
import { isDamaged } from '../../../core/ports/export.ts';
import { ownWords, type Reading } from '../../../core/reading.ts';
import { systemClock } from '../../../core/time/instant.ts';
import { withOffset } from '../../../core/time/local-time.ts';
import type { TimeMention } from '../../../core/time/mention.ts';
import { loadExportFiles } from '../../built-ins.ts';
import { inOrder } from '../../intake/in-order.ts';
import type { ReadMail } from '../../intake/read-mail.ts';
import { readerPool } from '../../intake/reader-pool.ts';
import { surveyExport } from '../../intake/survey.ts';
import { createLog } from '../../log.ts';
import { type ProposalLine, proposalLine } from '../../tasks/lines.ts';
import { identify } from '../identity.ts';
import { EXIT, type IdentityOptions } from '../options.ts';
import { show, taskInWords, warn } from '../output.ts';

interface MessageLine extends Pick<Reading, 'status' | 'reason'> {
  source: string;
  messageId: string | null;
  subject: string;
  text: string;
  times: object[];
  tasks: ProposalLine[];
}

const timeLine = ({ text, kind, start, end, minutes, pattern, excluded, zone }: TimeMention): object => ({
  text,
  start: start && withOffset(start, zone),
  end: end && withOffset(end, zone),
  minutes,
  open: kind === 'open' || undefined,
  pattern,
  excluded,
});

function messageLine(result: ReadMail | Damaged, floor: number, zone: string): MessageLine {
  if (isDamaged(result)) {
    return {
      source: result.source,
      messageId: null,
      subject: '',
      status: 'not-analysed',
      reason: result.cause,
      text: '',
      times: [],
      tasks: [],
    };
  }
  const { source, messageId, subject, status, reason, sentences, proposals } = result.mail;
  return {
    source,
    messageId,
    subject,
    status,
    reason,
    text: ownWords(result.body),
    times: sentences.flatMap(({ times }) => times.map(timeLine)),
    tasks: proposals.filter(({ confidence }) => confidence >= floor).map((proposal) => proposalLine(proposal, zone)),
  };
}

function messageInWords({ source, subject, status, reason, tasks }: MessageLine, zone: string): string {
  const verdict =
    status === 'analysed'
      ? [tasks.length === 0 && 'No task.', reason]
      : [`${status === 'skipped' ? 'Skipped' : 'Not analysed'}: ${reason}`];
  const lines = [...tasks.map((task) => taskInWords(task, zone)), ...verdict].filter(Boolean).join('\n');
  return `${source}  ${subject}\n${lines.replace(/^/gm, '  ')}\n`;
}

export async function extract(
  paths: string[],
  options: IdentityOptions & { floor: number; json?: boolean },
): Promise<void> {
  const me = await identify(options, () => surveyExport(paths));
  const context = { me, people: [], rooms: [] };
  const reader = readerPool(createLog());
  const results = inOrder((await loadExportFiles()).list(paths), async (item) =>
    isDamaged(item) ? item : reader.read({ item, context, now: systemClock() }),
  );
  let found = false;
  for await (const result of results) {
    found = true;
    if (isDamaged(result)) {
      process.exitCode = EXIT.failed;
      if (options.json) warn(`${result.source}: ${result.cause}`);
    }
    await show(options.json, messageLine(result, options.floor, me.timeZone), (line) =>
      messageInWords(line, me.timeZone),
    );
  }
  await reader.close();
  if (!found) throw new Error(`There is no mail in ${paths.join(', ')}.`);
}
