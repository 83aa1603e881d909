import type { Action } from '../../core/action.ts';
import { type Autonomy, kindOf, type Level } from '../../core/autonomy.ts';
import { isOwn, type Mail } from '../../core/mail.ts';
import { stricterLevel, type UserPolicy } from '../../core/policy.ts';
import { meantFor, reachedBy } from './outsiders.ts';

/** Automatic actions that reach others, an hour; and automatic offers of times to strangers, a day. */
export const HOURLY_CAP = 30;
export const DAILY_OFFERS_TO_STRANGERS = 5;

export interface Bounds {
  /** As in force, so within the policy's `maxAutonomy` already. */
  autonomy: Autonomy;
  policy: UserPolicy;
  isOutsider(email: string): boolean;
}

export interface LeaveFacts extends Bounds {
  approved: boolean;
  askBecause?: string;
  /** The mail that the task came from, or that the rule was about. */
  source?: Mail;
  /** The task's own mail and all after it in the thread. */
  mail: Mail[];
  /** The mail that the action answers. */
  parent?: Mail;
  actionsThisHour: number;
  /** Present when the action offers times to an outsider whom the user has never written to. */
  offersToStrangersToday?: number;
}

export type Leave = { may: 'go' } | { may: 'ask'; reason?: string } | { may: 'not'; reason: string };

const MACHINES: Mail['category'][] = ['automated', 'bulk', 'auto-reply', 'bounce'];

export function doubtAbout(mail: Mail): string | undefined {
  if (mail.withheld) return 'The thread has a mail that Radar may not read.';
  if (isOwn(mail)) return undefined;
  if (mail.forged) return 'The sender of the mail could not be verified.';
  if (mail.replyTo.some(({ email }) => email !== mail.from.email))
    return "The mail asks for replies to an address other than its sender's.";
  return mail.byRadar ? "The mail was written by someone else's assistant." : undefined;
}

/** Why an action that is set to automatic needs asking about all the same. */
function reasonToAsk(
  action: Action,
  { mail, parent, actionsThisHour, offersToStrangersToday = 0 }: LeaveFacts,
): string | undefined {
  // A reply quotes the mail that it answers, wherever that lies.
  const doubt = [...mail, ...(parent?.withheld ? [parent] : [])].map(doubtAbout).find(Boolean);
  if (doubt) return doubt;
  if (mail.length > 0 && mail.every(({ backlog }) => backlog)) return 'The mail was already old when Radar read it.';
  if (reachedBy(action).length > 0 && actionsThisHour >= HOURLY_CAP)
    return 'Radar has done a great deal by itself in the last hour.';
  return offersToStrangersToday >= DAILY_OFFERS_TO_STRANGERS
    ? 'Several strangers have been offered your free times today.'
    : undefined;
}

/** How far Radar may go with this action, and whether the policy would allow no more. */
export function levelFor(action: Action, { autonomy, policy, isOutsider }: Bounds): { level: Level; capped: boolean } {
  const kind = kindOf(action);
  const outside = meantFor(action).some(isOutsider) ? policy.outsideAutonomy[kind] : 'auto';
  const cap = stricterLevel(policy.maxAutonomy[kind], outside);
  const level = stricterLevel(autonomy[kind], cap);
  return { level, capped: level === cap && cap !== 'auto' };
}

/** May Radar do this now? */
export function leaveFor(action: Action, facts: LeaveFacts): Leave {
  if (action.do === 'discard' || action.do === 'release') return { may: 'go' };
  const { level, capped } = levelFor(action, facts);
  if (level === 'never' && capped)
    return { may: 'not', reason: "Your organisation's policy does not let Radar do this." };
  if (facts.source?.withheld && action.do !== 'label' && action.do !== 'todo')
    return { may: 'not', reason: "Your organisation's policy keeps Radar from acting on this mail." };
  if (level === 'never') return { may: 'not', reason: `Your settings never let Radar ${kindOf(action)}.` };
  if (facts.parent && MACHINES.includes(facts.parent.category))
    return { may: 'not', reason: 'Radar never answers automatic mail.' };
  if (facts.approved) return { may: 'go' };
  if (level === 'ask' || facts.askBecause)
    return {
      may: 'ask',
      reason: facts.askBecause ?? (capped ? "Your organisation's policy has Radar ask first." : undefined),
    };
  // Categories and To Do items only mirror the user's own list, whatever mail it came from.
  const reason = action.do === 'label' || action.do === 'todo' ? undefined : reasonToAsk(action, facts);
  return reason ? { may: 'ask', reason } : { may: 'go' };
}
