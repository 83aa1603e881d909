import type { accountRoutes, Status } from '../../../core/api/account.ts';
import { Refusal } from '../../../core/errors.ts';
import { elapsed, MINUTE } from '../../../core/time/instant.ts';
import { questionsPutForward } from '../../dialog/review.ts';
import { changedSettings } from '../../history/why/setting.ts';
import { CONNECTED } from '../../imap/connected.ts';
import { IMPORTING } from '../../intake/import.ts';
import { LAST_READ } from '../../intake/intake.ts';
import { currentProblem } from '../../intake/problem.ts';
import { firstRead } from '../../intake/sync.ts';
import { BY_USER, type Space } from '../../space.ts';
import { forgetLesson, listLessons } from '../../trust/judge.ts';
import { previewThresholds } from '../../trust/preview.ts';
import { handlerOf } from '../../work/handlers.ts';
import { done, type Handlers } from '../handler.ts';

async function status({ read, now }: Space, admin: boolean): Promise<Status> {
  const me = await read.account.get();
  const importing = await read.memory.get(IMPORTING);
  return {
    me,
    sample: me.sample ?? false,
    imap: (await read.memory.get(CONNECTED)) !== null,
    admin,
    paused: (await read.account.policy()).paused,
    now,
    lastReadAt: await read.memory.get(LAST_READ),
    problem: await currentProblem(read),
    importing: importing && elapsed(importing.at, now) < MINUTE ? importing : null,
    firstRead: me.sample ? null : await firstRead(read),
    counts: {
      activeTasks: await read.tasks.count({ show: 'active' }),
      questions: await read.questions.count(),
      toReview: (await questionsPutForward(read, now)).length,
      notices: await read.notices.countUnseen(),
      notAnalysed: await read.mail.count({ only: 'not-analysed' }),
    },
    parked: (await read.work.parked()).map(({ ticket, job }) => ({
      id: ticket,
      text: `Radar could not ${handlerOf(job).gloss}.`,
    })),
  };
}

export const accountHandlers: Handlers<typeof accountRoutes> = {
  'GET /status': async ({ isAdmin }, space) => status(space, await isAdmin()),
  'PUT /profile': ({ body }, space) =>
    space.write(async (tx) => {
      await tx.account.save({ ...tx.user, name: undefined, locale: undefined, ...body });
      await tx.record('profile.changed', BY_USER, null);
      return body;
    }),
  'GET /settings': async (_, { read }) => (await read.account.get()).settings,
  'PUT /settings': ({ body: settings }, space) =>
    space.write(async (tx) => {
      const setting = changedSettings(tx.user.settings, settings);
      await tx.account.save({ ...tx.user, settings });
      await tx.record('settings.changed', BY_USER, null, { setting });
      return (await tx.account.get()).settings;
    }),
  'GET /settings/threshold-preview': (_, space) => previewThresholds(space),
  'GET /lessons': async (_, { read }) => ({ lessons: await listLessons(read) }),
  'DELETE /lessons/:id': ({ id }, space) => space.write((tx) => forgetLesson(tx, id)).then(done),
  'POST /parked/:id/retry': ({ id }, space) =>
    space.write(async (tx) => {
      const work = (await tx.work.parked()).find(({ ticket }) => ticket === id);
      if (!work) throw new Refusal('not-found', 'That work is no longer parked.');
      await tx.work.postpone(work, 0, tx.now);
      await tx.record('work.retried', BY_USER, null, { job: work.job.kind });
      return done();
    }),
};
