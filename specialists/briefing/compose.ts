import { type Briefing, type Commission, linesOf, type Wish } from '../../core/briefing.ts';
import type { SpecialistContext } from '../../core/specialist.ts';
import { arrange } from './arrange.ts';
import type { Draft } from './draft.ts';
import { draftDaily } from './kinds/daily.ts';
import { draftMeeting } from './kinds/meeting.ts';
import { draftReport } from './kinds/report.ts';
import { draftStatus } from './kinds/status.ts';
import { draftCatchUp } from './kinds/thread.ts';
import { tasteFor } from './taste/lessons.ts';

function draftFor(wish: Wish, earlier: Briefing[], context: SpecialistContext): Promise<Draft> {
  switch (wish.kind) {
    case 'daily':
      return draftDaily(earlier, context);
    case 'meeting':
      return draftMeeting(wish, context);
    case 'status':
      return draftStatus(wish, context);
    case 'thread':
      return draftCatchUp(wish, context);
  }
}

export async function compose(
  id: string,
  wish: Wish,
  context: SpecialistContext,
  report?: Commission['report'],
): Promise<Briefing> {
  const { kind } = wish;
  const earlier = (await context.briefings()).filter((briefing) => briefing.kind === kind);
  const draft = await (report ? draftReport(report, context) : draftFor(wish, earlier, context));
  const sections = arrange(draft, await tasteFor(kind, context), earlier);
  const { title, about, readers, remarks, ifEmpty } = draft;
  const isEmpty = linesOf({ sections }).length === 0;
  return {
    id,
    kind,
    at: context.now,
    asOf: context.asOf,
    title,
    about,
    readers,
    remarks: isEmpty ? [...remarks, ifEmpty] : remarks,
    sections,
  };
}
