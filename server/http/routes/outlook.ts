import type { outlookRoutes } from '../../../core/api/outlook.ts';
import { findOpenMessage, readDraft, takeOpenMessage } from '../../outlook/open-message.ts';
import type { Handlers } from '../handler.ts';

export const outlookHandlers: Handlers<typeof outlookRoutes> = {
  'POST /outlook/open': ({ body }, space) => findOpenMessage(space, body),
  'POST /outlook/messages': async ({ body }, space) => ({ id: await takeOpenMessage(space, body) }),
  'POST /outlook/draft': ({ body }, space) => readDraft(space, body),
};
