import { briefingInWords, linesOf, shownIn } from '../../../core/briefing.ts';
import { serve } from '../../server/http/client.ts';
import { ADA, office } from '../office.ts';

/** Ada's office, with her briefings over the real API. */
export async function desk(options = {}) {
  const o = await office(options);
  const space = await o.space();
  const { call } = await serve({ radar: space.radar, space });
  async function must(route, body) {
    const reply = await call(route, body);
    if (reply.status >= 400) throw new Error(reply.body.error.message);
    await o.simulation.settle();
    return reply.body;
  }
  return {
    ...o,
    call,
    must,
    sends: (to, subject, text) => o.mail(ADA, subject, text, { to: [to] }),
    brief: (kind, more = {}) => must('POST /briefings', { kind, ...more }),
    edit: (briefing, words, change) =>
      must(`PATCH /briefings/${briefing.id}`, { line: lineWith(briefing, words).id, ...change }),
    send: (briefing, ...to) => must(`POST /briefings/${briefing.id}/send`, { to }),
  };
}

export const lineWith = (briefing, words) => linesOf(briefing).find(({ text }) => text.includes(words));

/** What is shown, as each section's id and its text. */
export const shown = (briefing) =>
  Object.fromEntries(
    briefing.sections
      .filter((section) => shownIn(section).length > 0)
      .map((section) => [
        section.id,
        briefingInWords({ title: '', about: '', remarks: [], sections: [section] }).trim(),
      ]),
  );
