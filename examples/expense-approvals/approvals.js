/** @import { Mail, Outcome, PlugIn, TaskOf } from 'radar-assistant' */
/** @import { Claim, Settings } from './schemas.js' */
import { claim, inWords, TYPE } from './schemas.js';

const CHOICES = [
  { id: 'approved', label: 'Approve' },
  { id: 'declined', label: 'Decline' },
];

/** @type {(task: TaskOf<Claim>, settings: Settings) => Outcome<Claim>} */
function askForDecision({ contents }, { limit, currency }) {
  const isAbove = contents.currency === currency && contents.amount > limit;
  const warning = isAbove ? ` That is above your limit of ${inWords({ amount: limit, currency })}.` : '';
  return {
    contents: { ...contents, decision: undefined },
    step: 'decide',
    progress: 'Waiting for your decision',
    effects: [{ kind: 'ask', key: 'decision', text: `Approve ${inWords(contents)}?${warning}`, choices: CHOICES }],
  };
}

/** @type {(task: TaskOf<Claim>, decision: 'approved' | 'declined', source: Mail | undefined, settings: Settings) => Outcome<Claim>} */
function answerClaimant({ contents, originator }, decision, source, { finance }) {
  const approved = decision === 'approved';
  const charge = approved && contents.costCentre ? ` Please charge it to ${contents.costCentre}.` : '';
  const mail = {
    to: [originator],
    cc: approved && finance ? [finance] : [],
    subject: source ? `RE: ${source.subject.replace(/^re:\s*/i, '')}` : 'Your expense claim',
    text: `I have ${decision} your claim for ${inWords(contents)}.${charge}`,
    inReplyTo: source?.id,
  };
  // This only proposes the mail. Radar's gate applies the user's settings and the organisation's policy.
  return {
    contents: { ...contents, decision },
    step: 'answer',
    progress: 'Answering the claimant',
    effects: [{ kind: 'act', key: 'answer', actions: [{ do: 'send', mail }] }],
  };
}

/** @type {NonNullable<PlugIn<Claim, Settings>['specialist']>} */
export const approvals = {
  taskTypes: [TYPE],
  contents: claim,
  recipe: [
    { step: 'decide', gloss: 'Decide on the claim', by: 'user' },
    { step: 'answer', gloss: 'Answer the claimant' },
  ],

  async run(task, trigger, context) {
    if (trigger.kind === 'started') return askForDecision(task, context.ownSettings);
    if (trigger.kind === 'acted') {
      if (trigger.plan.state !== 'done') return askForDecision(task, context.ownSettings);
      return { effects: [{ kind: 'finish', state: 'COMPLETED', reason: `You ${task.contents.decision} it` }] };
    }
    const thread = await context.thread();
    const at = thread.findIndex(({ id }) => id === task.sourceId);
    if (trigger.kind === 'answered') {
      if (trigger.choice !== 'approved' && trigger.choice !== 'declined') return { progress: 'Left to you' };
      return answerClaimant(task, trigger.choice, thread[at], context.ownSettings);
    }
    const withdrawal = thread
      .slice(at + 1)
      .filter(({ from, forged }) => from.email === task.originator && !forged)
      .find(({ sentences }) => sentences.some(({ acts }) => (acts.withdraw ?? 0) > 0.5));
    if (!withdrawal) return {};
    return { effects: [{ kind: 'finish', state: 'CANCELLED', reason: 'It was withdrawn', mailId: withdrawal.id }] };
  },
};
