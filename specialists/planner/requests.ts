import { isPlanAtWork, PLAN, type ReplanRequest, replanRequestSchema, replanSchema } from '../../core/replan.ts';
import { digestOf, type Turn } from './item.ts';
import { awayInWords, needInWords } from './remarks/index.ts';

function state({ remark }: Extract<ReplanRequest, { do: 'state' }>, { replan, context }: Turn): void {
  const { people = {}, items = [] } = replan.board ?? {};
  const words =
    remark.kind === 'away'
      ? awayInWords(people[remark.person] ?? remark.person, remark.spans, context.me.timeZone)
      : needInWords(
          items.filter(({ id }) => remark.sessions.includes(id)),
          remark.feature,
        );
  const id = digestOf(remark);
  replan.stated = [...replan.stated.filter((one) => one.id !== id), { ...remark, id, words }];
  replan.ignored = replan.ignored.filter((one) => one !== id);
}

/** Does what the user has asked on the board. */
export function takeRequest(turn: Turn): void {
  const { trigger, replan } = turn;
  if (trigger.kind === 'started') replan.proposed = undefined;
  const request = trigger.kind === 'requested' && replanRequestSchema.safeParse(trigger.request).data;
  if (!request) return;
  if (request.do === 'close') replan.closures.push(request.closure);
  if (request.do === 'reopen') replan.closures.splice(request.closure, 1);
  if (request.do === 'state') state(request, turn);
  if (request.do === 'ignore')
    replan.ignored = [
      ...replan.ignored.filter((id) => id !== request.remark),
      ...(request.ignored ? [request.remark] : []),
    ];
  if (request.do !== 'pin') return;
  const { item, place } = request;
  // The newest pin on a place wins it.
  const others = Object.entries(replan.pins).filter(
    ([id, { room, start }]) => id !== item && (room !== place?.room || start !== place.start),
  );
  replan.pins = Object.fromEntries(place ? [...others, [item, place]] : others);
}

/** One plan serves for all closures, so that two never want the same room. False if another plan is that one. */
export async function takeOnOthers({ task, replan, context, effects }: Turn): Promise<boolean> {
  const plans = (await context.openTasks()).filter(({ type }) => type === PLAN);
  const [first] = plans.filter(isPlanAtWork).sort((a, b) => `${a.created}${a.id}`.localeCompare(`${b.created}${b.id}`));
  if (first && first.id !== task.id) return false;
  for (const other of plans.filter(({ id }) => id !== task.id)) {
    const mail = other.sourceId ? await context.mail(other.sourceId) : undefined;
    // A stranger's word closes nothing until the user has confirmed it.
    if (!isPlanAtWork(other) && (!mail || mail.forged || context.isOutsider(mail.from.email))) continue;
    const closures = replanSchema.safeParse(other.contents).data?.closures ?? [];
    const isNew = ({ rooms, span }: (typeof closures)[number]): boolean =>
      !replan.closures.some((one) => digestOf([one.rooms, one.span]) === digestOf([rooms, span]));
    replan.closures.push(...closures.filter(isNew));
    const proposal = mail?.proposals.findIndex(({ type }) => type === PLAN) ?? -1;
    if (mail && proposal >= 0) effects.push({ kind: 'absorb', mailId: mail.id, proposal });
  }
  return true;
}
