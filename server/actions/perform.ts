import type { Action, ActionOf, OutgoingMail, PlanStep } from '../../core/action.ts';
import type { Mail } from '../../core/mail.ts';
import type { Connector, Draft, WriteMailPort } from '../../core/ports/connector.ts';
import { PortFailure } from '../../core/ports/failure.ts';
import { registerMeans } from '../registers/update.ts';
import type { Space } from '../space.ts';

export interface Attempt {
  /** The idempotency key. */
  key: string;
  /** As it stood before this attempt. */
  step: PlanStep;
  parent?: Mail;
  /** Stores the draft's ids. Radar must know its own mail before that can come back from Sent Items. */
  noteDraft(draft: Draft): Promise<void>;
}

/** A connector's way of doing one action. Both give the id of what was made, where something is. */
export interface Means {
  /** After an unclear result: has it happened already? It fails with `Unconfirmed` if there is no telling. */
  look(attempt: Attempt): Promise<{ ref?: string } | null>;
  /** Before a try: would the look afterwards be unable to tell? */
  isTraceless?(): Promise<boolean>;
  act(attempt: Attempt): Promise<{ ref?: string }>;
}

/** It may have happened, and doing it twice would reach people twice. Only the user can decide on another try. */
export class Unconfirmed extends PortFailure {
  constructor(message: string) {
    super('unknown', message);
  }
}

/** For a `catch` on a look, where "cannot tell" is to count as "no". */
export const orNothing = (error: unknown): Promise<null> =>
  error instanceof Unconfirmed ? Promise.resolve(null) : Promise.reject(error);

/** For what does no harm when done twice. */
const repeatable = (act: () => Promise<unknown>): Means => ({
  look: async () => null,
  act: () => act().then(() => ({})),
});

async function draftOf(
  port: WriteMailPort,
  mail: OutgoingMail,
  { key, step, parent, noteDraft }: Attempt,
): Promise<string> {
  if (step.ref) return step.ref;
  const draft =
    (step.state === 'attempted' && (await port.findDraft(key))) || (await port.saveDraft(mail, key, parent));
  await noteDraft(draft);
  return draft.id;
}

function mailMeans(port: WriteMailPort, action: ActionOf<'draft' | 'send' | 'discard'>): Means {
  if (action.do === 'discard') return repeatable(() => port.discardDraft(action.draftId));
  return {
    look: async ({ step: { ref } }) => {
      if (!ref) return null;
      if (action.do === 'draft' || (await port.wasSent(ref))) return { ref };
      // Sent Items can lag, so "not there" is no proof, and a second send could double the mail.
      throw new Unconfirmed('Radar cannot tell whether the mail was sent. Look in Sent Items and Drafts.');
    },
    act: async (attempt) => {
      const ref = await draftOf(port, action.mail, attempt);
      if (action.do === 'send') await port.send?.(ref, attempt.step.doubted);
      return { ref };
    },
  };
}

function calendarMeans(
  { calendar, writeCalendar: port }: Connector,
  action: ActionOf<'book' | 'hold' | 'release' | 'move' | 'cancel' | 'respond'>,
): Means | undefined {
  if (!port) return undefined;
  switch (action.do) {
    case 'book':
    case 'hold':
      return {
        look: ({ key }) => port.find(key).then((ref) => (ref === null ? null : { ref })),
        act: async ({ key }) => ({
          ref: await port.create(action.event, action.do === 'hold' ? 'hold' : 'confirmed', key),
        }),
      };
    case 'move':
      return {
        ...repeatable(() => port.move(action.entry.id, action.to)),
        look: async () => {
          const entry = await calendar?.get(action.entry.id);
          const inRoom = [entry?.room, entry?.roomResponse?.room].includes(action.to.room);
          const { start, end, attendees } = action.to;
          const hasPeople = !attendees || attendees.toSorted().join() === entry?.attendees.toSorted().join();
          return entry?.start === start && entry.end === end && inRoom && hasPeople ? {} : null;
        },
      };
    case 'cancel':
      return {
        ...repeatable(() => port.cancel(action.entry.id, action.note)),
        look: async () => ((await calendar?.get(action.entry.id))?.status === 'confirmed' ? null : {}),
      };
    case 'release':
      // A hold that the user has turned into something of their own stays.
      return repeatable(
        async () => (await calendar?.get(action.entryId))?.status === 'hold' && port.cancel(action.entryId),
      );
    case 'respond': {
      const stands = async (): Promise<boolean | undefined> => port.hasResponded?.(action.entry.id, action.response);
      return {
        ...repeatable(() => port.respond(action.entry.id, action.response, action.proposed)),
        isTraceless: async () => (await stands()) !== false,
        look: async ({ step }) => {
          if (step.traceless)
            throw new Unconfirmed('Radar cannot tell whether the answer was sent. Look in Sent Items.');
          // The answer may be an older one, which proposed no other time.
          if (step.state === 'pending' && action.proposed) return null;
          return (await stands()) ? {} : null;
        },
      };
    }
  }
}

/** Undefined when the connector lacks the port for it. */
export function meansFor(action: Action, connector: Connector, space: Space): Means | undefined {
  const { writeMail, labels, todo } = connector;
  switch (action.do) {
    case 'draft':
    case 'send':
    case 'discard':
      return writeMail && mailMeans(writeMail, action);
    case 'update-record':
      return registerMeans(space, action);
    case 'label':
      return labels && repeatable(() => labels.set(action.mailSource, action.types));
    case 'todo':
      return todo && { look: async () => null, act: async () => ({ ref: await todo.put(action.item) }) };
    default:
      return calendarMeans(connector, action);
  }
}
