import { chmodSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchInbox } from '../../connectors/imap/index.ts';
import { follower } from '../connectors/ports/worlds.ts';
import { DRAFTS, JUNK, mimeOf, openPostOffice, relayTo, SENT, TRASH } from './servers.ts';

const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000);
const subjects = ({ arrived }) => arrived.map(({ message }) => message.subject);
const nothingHeld = { has: async () => false, sourcesIn: async () => [] };

test('it reads the inbox, Sent and filing folders of the last 14 days, and marks nothing as read', async () => {
  const { ada } = await openPostOffice();
  const made = ['Größe.2027', 'Sent Messages', 'Spam', `${TRASH}.Old`, 'HR', 'HR.Cases'];
  for (const folder of made) await ada.client.mailboxCreate(folder);
  for (const folder of ['INBOX', SENT, DRAFTS, JUNK, TRASH, ...made]) await ada.receive({ folder, subject: folder });
  await ada.receive({ subject: 'Too old', at: hoursAgo(14 * 24 + 1) });
  await ada.receive({ subject: 'Deleted', flags: ['\\Deleted'] });
  await ada.receive({ subject: 'A draft', flags: ['\\Draft'] });

  const { arrived } = await follower(ada.connect({ skipFolders: ['hr'] }))();
  expect(Object.fromEntries(arrived.map(({ message, folder }) => [message.subject, folder]))).toEqual({
    INBOX: 'inbox',
    [SENT]: 'sent',
    'Sent Messages': 'sent',
    'Größe.2027': 'filed',
  });
  expect((await ada.list('INBOX')).map(({ flags }) => flags)).toEqual([[], [], ['\\Deleted'], ['\\Draft']]);
});

test('a first import goes newest first through all folders, and new mail goes ahead of it', async () => {
  const { ada } = await openPostOffice();
  // Stored in no order of date, as after a move between servers.
  for (let number = 0; number < 30; number += 1) {
    const age = ((number * 7) % 30) + 1;
    await ada.receive({ subject: `${age}`, at: hoursAgo(age), folder: age % 3 ? 'INBOX' : SENT });
  }
  const first = await ada.connect().readMail.changes(null, '', nothingHeld);
  expect([subjects(first), first.more]).toEqual([Array.from({ length: 25 }, (_, index) => `${index + 1}`), true]);

  await ada.receive({ subject: 'New' });
  const sourcesIn = async (place) => first.states.filter(({ at }) => at.place === place).map(({ source }) => source);
  const second = await ada.connect().readMail.changes(first.cursor, '', { sourcesIn });
  expect([subjects(second), second.more]).toEqual([['New', '26', '27', '28', '29', '30'], false]);
});

test('moved mail is at its new place before it leaves the old, and deleted or barred mail is gone', async () => {
  const { ada } = await openPostOffice();
  for (const folder of ['Projects', 'HR']) await ada.client.mailboxCreate(folder);
  for (const subject of ['Filed', 'Binned', 'Secret']) await ada.receive({ subject });
  const connector = ada.connect({ skipFolders: ['HR'] });
  const read = follower(connector);
  const sources = Object.fromEntries((await read()).arrived.map(({ message, source }) => [message.subject, source]));

  await ada.move('Filed', 'INBOX', 'Projects');
  const moved = await read();
  expect(moved.states).toMatchObject([{ at: { folder: 'filed' } }, { source: sources.Filed, at: null }]);
  await connector.labels.set(sources.Filed, ['request']);
  expect(await ada.list('Projects')).toEqual([{ subject: 'Filed', flags: ['radar-request'] }]);

  await ada.move('Binned', 'INBOX', TRASH);
  await ada.move('Secret', 'INBOX', 'HR');
  await ada.client.mailboxDelete('Projects');
  const { arrived, states } = await read();
  expect(arrived).toEqual([]);
  expect(new Set(states)).toEqual(
    new Set([
      { source: sources.Binned, at: null },
      { source: sources.Secret, at: null, barred: true },
      { source: moved.states[0].source, at: null },
    ]),
  );
  expect(await read()).toEqual({ arrived: [], states: [] });
});

test('mail that is left only in the view of all mail is archived, and is deleted once it leaves that', async () => {
  const { ada } = await openPostOffice();
  for (const folder of ['Everything', 'Projects', 'HR']) await ada.client.mailboxCreate(folder);
  for (const subject of ['Archived', 'Filed', 'Binned', 'Secret']) await ada.receive({ subject });
  await ada.client.mailboxOpen('INBOX');
  await ada.client.messageCopy('1:*', 'Everything');
  const read = follower(ada.connect({ skipFolders: ['HR'] }));
  expect((await read()).arrived).toHaveLength(4);

  await ada.client.messageDelete({ subject: 'Archived' });
  for (const [subject, to] of Object.entries({ Filed: 'Projects', Binned: TRASH, Secret: 'HR' }))
    await ada.move(subject, 'INBOX', to);
  const news = await read();
  expect(subjects(news)).toEqual(['Filed', 'Archived']);
  const { source, folder } = news.arrived[1];
  expect(folder).toBe('filed');

  await ada.move('Archived', 'Everything', TRASH);
  expect(await read()).toEqual({ arrived: [], states: [{ source, at: null }] });
});

/** Files that Dovecot lists, and cannot open. Gives the way to mend them. */
async function spoil(person, count) {
  const paths = Array.from({ length: count }, (_, number) => join(person.maildir, 'cur', `spoilt${number}:2,`));
  for (const path of paths) writeFileSync(path, await mimeOf({ subject: 'Spoilt' }), { mode: 0 });
  return () => {
    for (const path of paths) chmodSync(path, 0o644);
  };
}

test('a message on which the server hangs up holds up no other, is told of once, and is read when it can be', async () => {
  const { ada } = await openPostOffice();
  await ada.receive({ subject: 'Fine', at: hoursAgo(1) });
  const mend = await spoil(ada, 1);
  const read = follower(ada.connect());
  expect(subjects(await read())).toEqual(['Fine']);
  expect(await read()).toEqual({
    arrived: [{ source: expect.any(String), cause: expect.stringContaining('keeps trying') }],
    states: [],
  });
  mend();
  expect([subjects(await read()), subjects(await read())]).toEqual([[], ['Spoilt']]);
});

test('a server that hangs up on every message has failed', async () => {
  const { ada } = await openPostOffice();
  await ada.receive({ subject: 'Fine', at: hoursAgo(1) });
  await spoil(ada, 6);
  await expect(follower(ada.connect())()).rejects.toMatchObject({ kind: 'unavailable' });
});

test.each(['user', 'plain'])('clearing a flag completes it, with extensions or without: %s', async (kind) => {
  const person = await (await openPostOffice()).addPerson({ email: 'cy@corp.example', timeZone: 'UTC' }, kind);
  expect(person.client.capabilities.has('CONDSTORE')).toBe(kind === 'user');
  await person.receive({ subject: 'Plan', flags: ['\\Flagged'] });
  const read = follower(person.connect());
  expect((await read()).states).toMatchObject([{ flag: 'flagged' }]);
  await person.client.mailboxOpen('INBOX');
  await person.client.messageFlagsRemove('1', ['\\Flagged']);
  const states = [];
  for (let round = 0; round < 5; round += 1) states.push(...(await read()).states);
  expect(states).toMatchObject([{ flag: 'complete', at: { folder: 'inbox' } }]);
});

test('after a new UIDVALIDITY, no UID is taken for the mail that it used to be', async () => {
  const { ada } = await openPostOffice();
  await ada.receive({ subject: 'First', messageId: '<1@corp.example>' });
  const read = follower(ada.connect());
  const [before] = (await read()).arrived;
  await ada.client.mailboxOpen('INBOX');
  await ada.client.messageDelete('1');
  await ada.client.logout();
  for (const name of readdirSync(ada.maildir)) if (/^dovecot(\.|-uidlist)/.test(name)) rmSync(join(ada.maildir, name));
  writeFileSync(join(ada.maildir, 'new', 'second'), await mimeOf({ subject: 'Second' }));

  const after = await read();
  expect(subjects(after)).toEqual(['Second']);
  expect(after.states).toMatchObject([{ at: { folder: 'inbox' } }, { source: before.source, at: null }]);
});

test('a message over the limit is named once and not fetched, and the rest are read', async () => {
  const { ada } = await openPostOffice();
  await ada.receive({ subject: 'Small' });
  // Dovecot takes the size from the name, and the file is sparse.
  const size = 257 * 2 ** 20;
  const path = join(ada.maildir, 'new', `huge,S=${size},W=${size}`);
  writeFileSync(path, await mimeOf({ subject: 'Huge' }));
  truncateSync(path, size);
  const read = follower(ada.connect());
  const { arrived } = await read();
  expect(arrived.map(({ cause, message }) => cause ?? message.subject).sort()).toEqual([
    'Small',
    'The message is too large: 257 MB, and the limit is 256 MB',
  ]);
  await ada.receive({ subject: 'Next' });
  expect(subjects(await read())).toEqual(['Next']);
});

test('a connection that is cut at any point loses no mail, and takes none for deleted', async () => {
  const { ada } = await openPostOffice();
  const relay = await relayTo(ada.account.imap.port);
  ada.account.imap.port = relay.port;
  await ada.receive({ subject: 'Held' });
  const read = follower(ada.connect());
  await read();
  await ada.receive({ subject: 'New' });

  const news = { arrived: [], states: [] };
  for (relay.cutAfter = 1; news.states.length === 0; relay.cutAfter += 1) {
    const got = await read().catch((error) => void expect(error).toMatchObject({ kind: 'unavailable' }));
    news.arrived.push(...(got?.arrived.filter(({ message }) => message) ?? []));
    news.states.push(...(got?.states ?? []));
  }
  expect(relay.cutAfter).toBeGreaterThan(8);
  expect([subjects(news), news.states.length]).toEqual([['New'], 1]);
});

test('IDLE tells of new mail, comes back after a break, and closes when told to', async () => {
  const { ada } = await openPostOffice();
  const relay = await relayTo(ada.account.imap.port);
  const account = { ...ada.account, imap: { ...ada.account.imap, port: relay.port } };
  const [onNews, stop] = [vi.fn(), new AbortController()];
  onTestFinished(() => stop.abort());
  const watching = watchInbox(async () => account, onNews, stop.signal);
  const toldOf = async (change) => {
    onNews.mockClear();
    await change();
    await expect.poll(() => onNews.mock.calls.length, { timeout: 20_000 }).toBeGreaterThan(0);
  };
  await toldOf(() => {});
  await toldOf(() => relay.cut());
  await toldOf(() => ada.receive({ subject: 'New' }));
  stop.abort();
  await watching;
  await expect.poll(() => relay.sockets.size).toBe(0);
});
