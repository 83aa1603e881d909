import type { dialogRoutes } from '../../../core/api/dialog.ts';
import { closePrompt, promptState, raisePrompt } from '../../dialog/prompt.ts';
import { questionsPutForward, reviewQueue } from '../../dialog/review.ts';
import { done, type Handlers } from '../handler.ts';

export const dialogHandlers: Handlers<typeof dialogRoutes> = {
  'GET /review': async ({ query: { show, limit } }, { read, now }) => {
    if (show !== 'all') {
      const forward = await questionsPutForward(read, now);
      const heldBack = Math.max(0, (await read.questions.count()) - forward.length);
      return { questions: forward.slice(0, limit), total: forward.length, heldBack };
    }
    const { forward, heldBack } = await reviewQueue(read, now);
    const shown = [...forward, ...heldBack];
    return { questions: shown.slice(0, limit), total: shown.length, heldBack: heldBack.length };
  },
  'GET /prompt': (_, space) => promptState(space),
  'POST /prompt': (_, space) => raisePrompt(space).then(done),
  'POST /prompt/:id/reply': ({ id, body }, space) => space.write((tx) => closePrompt(tx, id, body.reply)).then(done),
};
