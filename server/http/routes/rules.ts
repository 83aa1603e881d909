import type { ruleRoutes } from '../../../core/api/rules.ts';
import { answerInWords } from '../../rules/answers.ts';
import { deleteRule, orderRules, readBeside, saveRules, switchRule } from '../../rules/editing.ts';
import { deleteObject, listObjects, listRules } from '../../rules/listing.ts';
import { proposedRules, refuseProposal } from '../../rules/proposals.ts';
import { QUESTION_PREFIX } from '../../rules/session.ts';
import { isOrdered, shelvedRules } from '../../rules/shelf.ts';
import { STARTERS } from '../../rules/starters.ts';
import { checkOf, tryRules } from '../../rules/trial.ts';
import { done, type Handlers } from '../handler.ts';

export const ruleHandlers: Handlers<typeof ruleRoutes> = {
  'GET /rules': async (_, { read }) => ({
    rules: await listRules(read),
    ordered: await isOrdered(read),
    proposals: await proposedRules(read),
    starters: STARTERS,
    questions: (await read.questions.ofTask(null))
      .filter(({ key }) => key.startsWith(QUESTION_PREFIX))
      .map(({ id, text }) => ({ id, text })),
    objects: await listObjects(read),
  }),
  'POST /rules/check': async ({ body: { text, replaces, cursor } }, { read }) => ({
    ...checkOf(await readBeside(text, await shelvedRules(read), replaces)),
    completion:
      cursor === undefined ? undefined : (await import('../../rules/language/complete.ts')).complete(text, cursor),
  }),
  'POST /rules/trial': ({ body }, space) => tryRules(space, body.text, body.replaces),
  'POST /rules': async ({ body }, space) => ({
    ids: await space.write((tx) => saveRules(tx, body.text, body.replaces)),
  }),
  'PUT /rules/order': ({ body }, space) => space.write((tx) => orderRules(tx, body.ordered, body.ids)).then(done),
  'PATCH /rules/:id': ({ id, body }, space) => space.write((tx) => switchRule(tx, id, body.on)).then(done),
  'DELETE /rules/:id': ({ id }, space) => space.write((tx) => deleteRule(tx, id)).then(done),
  'DELETE /rule-proposals/:id': ({ id }, space) => space.write((tx) => refuseProposal(tx, id)).then(done),
  'DELETE /rule-objects/:id': ({ id }, space) => space.write((tx) => deleteObject(tx, id)).then(done),
  'POST /rule-questions/:id': ({ id, body }, space) =>
    space.write((tx) => answerInWords(tx, id, body.value)).then(done),
};
