import type { Identity } from '../../../core/person.ts';
import type { Connector, WriteMailPort } from '../../../core/ports/connector.ts';
import { PortFailure } from '../../../core/ports/failure.ts';
import type { Storage } from '../../../core/ports/storage.ts';
import type { Clock } from '../../../core/time/instant.ts';
import { OUTBOX, Outbox } from './outbox.ts';
import { OwnCalendar } from './own-calendar.ts';
import { knownTime, type Saved, SavedCalendar } from './saved.ts';

export { findCalendars } from '../../files/calendars.ts';
export { loadCalendars } from './load.ts';

function mailPort({ look, change }: OwnCalendar, outbox: Outbox, clock: Clock): WriteMailPort {
  return {
    findDraft: (key) => look().writeMail.findDraft(key),
    wasSent: (id) => look().writeMail.wasSent(id),
    saveDraft: (mail, key, parent) =>
      change(async ({ writeMail }) => {
        const draft = await writeMail.saveDraft(mail, key, parent);
        const { to, cc, subject, text, html } = mail;
        const ids = { messageId: draft.messageId, inReplyTo: parent?.messageId };
        await outbox.saveMail({ to, cc, subject, text, html, ...ids }, key, clock());
        return draft;
      }),
    discardDraft: (id) =>
      change(async ({ writeMail }, { written }) => {
        const draft = written.find((one) => one.id === id && !one.sent);
        if (draft) outbox.removeMail(draft.mail.subject, draft.key, draft.at);
        await writeMail.discardDraft(id);
      }),
    send: (id) => change(({ writeMail }) => writeMail.send(id)),
  };
}

function connectorOn(store: SavedCalendar, storage: Storage, me: Identity, clock: Clock): Connector {
  function current(): Saved {
    const saved = store.read();
    if (!saved) throw new PortFailure('rejected', 'Your calendar is no longer loaded.');
    return saved;
  }
  const own = new OwnCalendar({ read: current, write: (saved) => store.write(saved) }, me, clock);
  const outbox = new Outbox(storage, me);
  return {
    outbox: storage.pathOf(OUTBOX),
    writeMail: mailPort(own, outbox, clock),
    ...own.ports({ post: (invitation) => outbox.saveInvitation(invitation, clock()) }),
  };
}

/** Connects each user to the calendar that they loaded from files. Without one that reaches today, there are no ports. */
export function importedConnectors(storage: Storage, clock: Clock): (user: Identity & { id: string }) => Connector {
  const stores = new Map<string, SavedCalendar>();
  return (user) => {
    const store = stores.get(user.id) ?? new SavedCalendar(storage, user.id);
    stores.set(user.id, store);
    const saved = store.read();
    const known = saved && knownTime(saved).some(({ end }) => end > clock());
    return known ? connectorOn(store, storage, user, clock) : {};
  };
}
