import { mkdirSync, mkdtempSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { exportFiles } from '../../../connectors/files/index.ts';
import { MB } from '../../../connectors/formats/limits.ts';
import { eml, multipart, part } from '../mail-fixtures.ts';
import { compoundFile, msg } from '../msg-fixtures.ts';

const FROM_LINE = 'From ada@north.example Tue Mar  9 10:00:00 2027\n';
const mbox = (...mails) => mails.map((mail) => `${FROM_LINE}${mail}\n`).join('');

let root: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'radar-files-'));
});
afterEach(() => rmSync(root, { recursive: true }));

function write(files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

async function entries(...names) {
  const found = [];
  for await (const entry of exportFiles.list(names.map((name) => join(root, name)))) found.push(entry);
  return found;
}

/** Each source with its folder, or with why it is damaged. */
async function listing(...names) {
  const found = await entries(...names);
  return Object.fromEntries(
    found.map((one) => [relative(root, one.source).replaceAll('\\', '/'), one.cause ?? one.folder]),
  );
}

const messages = async (name) =>
  Promise.all((await entries(name)).map(async (entry) => (await exportFiles.load(entry)).message));

describe('folders', () => {
  test('the kind comes from the names at and below the given path', async () => {
    const kinds = {
      'Junk/export/loose.eml': 'inbox',
      'Junk/export/Inbox/1.eml': 'inbox',
      'Junk/export/Inbox/Projects/1.eml': 'filed',
      'Junk/export/sent_items/2026/1.eml': 'sent',
      'Junk/export/Éléments envoyés/1.eml': 'sent',
      'Junk/export/Gelöschte Elemente/Sent/1.eml': 'unwanted',
      'Junk/export/Junk E-mail/1.eml': 'unwanted',
    };
    write(Object.fromEntries(Object.keys(kinds).map((name) => [name, eml()])));
    expect(await listing('Junk/export')).toEqual(kinds);
    const [unwanted] = await entries('Junk');
    expect(unwanted.folder).toBe('unwanted');
    expect((await exportFiles.load(unwanted)).folder).toBe('filed');
  });

  test('Maildir, with flags and subfolders', async () => {
    const kinds = {
      'cur/1.host;2,S': 'inbox',
      'cur/2.host;2,ST': 'unwanted',
      'new/3.host': 'inbox',
      '.Sent/cur/4.host': 'sent',
      '.Work.2026/cur/5.host': 'filed',
      '.Entw&APw-rfe/cur/6.host': 'unwanted',
    };
    write(Object.fromEntries([...Object.keys(kinds), 'tmp/7.host'].map((name) => [name, eml()])));
    write({ 'dovecot-uidlist': '3 V1 N4\n' });
    expect(await listing('.')).toEqual(kinds);
  });

  test('Thunderbird and Apple Mail', async () => {
    write({
      Inbox: mbox(eml(), `X-Mozilla-Status: 0009\n${eml()}`),
      'Inbox.msf': '// <!-- <mdb:mork:z v="1.4"/> -->',
      'Inbox.sbd/Clients': mbox(eml()),
      Trash: '',
      'Sent Messages.mbox/mbox': mbox(eml()),
      'INBOX.mbox/A1/Data/Messages/7.emlx': `${eml().length}  \n${eml()}<?xml version="1.0"?><plist/>`,
    });
    expect(await listing('.')).toEqual({
      'Inbox#1': 'inbox',
      'Inbox#2': 'unwanted',
      'Inbox.sbd/Clients#1': 'filed',
      'Sent Messages.mbox/mbox#1': 'sent',
      'INBOX.mbox/A1/Data/Messages/7.emlx': 'inbox',
    });
    expect((await messages('INBOX.mbox'))[0].text).toBe('Hello\n');
  });

  test('files come in numerical order, once each, despite a link that loops', async () => {
    write({ 'a/10.eml': eml(), 'a/2.eml': eml() });
    symlinkSync(root, join(root, 'a', 'back'), 'junction');
    expect((await entries('.', 'a')).map(({ source }) => source)).toEqual(
      ['2.eml', '10.eml'].map((name) => join(root, 'a', name)),
    );
  });
});

describe('mbox', () => {
  test('only a true separator splits, and escapes are undone', async () => {
    const attached = multipart('mixed', [part('message/rfc822', FROM_LINE + eml())]);
    write({ 'a.mbox': mbox(eml({}, '>From me\n>>From you\n\nFrom 9:30 on we are free.\nOK\n'), attached) });
    const [first, ...rest] = await messages('a.mbox');
    expect(first.text).toBe('From me\n>From you\n\nFrom 9:30 on we are free.\nOK\n');
    expect(rest).toHaveLength(1);
  });

  test.each([-2050, -2049, -2048, -2047, -20, -3, 0, 1])(
    'a separator %i bytes from the end of a chunk',
    async (shift) => {
      const padding = 'x'.repeat(MB + shift - mbox(eml({}, '\n')).length);
      write({ big: mbox(eml({}, `${padding}\n`), eml(), eml()) });
      expect((await entries('big')).map(({ range }) => range.start)).toEqual([
        0,
        MB + shift,
        MB + shift + mbox(eml()).length,
      ]);
    },
  );

  test('Gmail labels give the folder, but not when the sender wrote them', async () => {
    const labelled = ['Inbox,Important', 'Sent,Inbox', 'Archived', 'Spam'].map(
      (labels) => `X-GM-THRID: 1\nX-Gmail-Labels: ${labels}\n${eml()}`,
    );
    write({ 'All mail.mbox': mbox(...labelled, eml({ 'X-Gmail-Labels': 'Sent' })) });
    expect(Object.values(await listing('All mail.mbox'))).toEqual(['inbox', 'sent', 'filed', 'unwanted', 'inbox']);
  });
});

describe('what a file is', () => {
  const outlook = msg({ '0037001F': 'Plans', '1000001F': 'Hello' });

  test('the content decides, not the name', async () => {
    write({ 'a.msg': eml(), 'b.eml': outlook, c: outlook, 'd.eml': mbox(eml(), eml()), 'e.eml': FROM_LINE + eml() });
    expect(Object.keys(await listing('.'))).toEqual(['a.msg', 'b.eml', 'c', 'd.eml#1', 'd.eml#2', 'e.eml']);
    expect((await messages('.')).map(({ subject }) => subject)).toEqual(Array(6).fill('Plans'));
  });

  test('strays are passed over, unless they are named outright or claim to be mail', async () => {
    write({
      '._a.eml': '\0\u0005',
      'old.doc': compoundFile({ WordDocument: Buffer.from('x') }),
      'notes.txt': 'From here on, notes.',
      'mail.zip': 'PK\u0003\u0004',
      'empty.eml': '',
      'photo.eml': 'GIF89a',
      'mail.pst': '!BDN',
    });
    expect(await listing('.')).toEqual({
      'empty.eml': 'The file is empty',
      'photo.eml': expect.stringContaining('not mail'),
      'mail.pst': expect.stringContaining('Drag the messages from Outlook'),
    });
    expect(await listing('notes.txt', 'mail.zip', 'gone')).toEqual({
      'notes.txt': expect.stringContaining('not mail'),
      'mail.zip': expect.stringContaining('Unpack it'),
      gone: 'There is no such file or folder',
    });
  });

  test('an oversized message is refused unread', async () => {
    write({ 'huge.eml': eml() });
    truncateSync(join(root, 'huge.eml'), 257 * MB);
    const [entry] = await entries('huge.eml');
    expect((await exportFiles.load(entry)).cause).toBe('The message is too large: 257 MB, and the limit is 256 MB');
  });

  test('peeking gives what loading gives', async () => {
    const crowd = Array.from({ length: 1500 }, (_, index) => `p${index}@south.example`).join(',\r\n ');
    write({
      'plain.eml': eml(),
      'no-id.eml': eml({ 'Message-ID': undefined }),
      'crowd.eml': eml({ Cc: crowd }),
      'wide.eml': Buffer.from(`\ufeff${eml()}`, 'utf16le'),
      'a.mbox': mbox(eml()),
      'a.msg': outlook,
    });
    const found = await entries('.');
    expect(found).toHaveLength(6);
    for (const entry of found) {
      const { messageId, sentAt, utcOffset, from, to, cc } = (await exportFiles.load(entry)).message;
      expect(await exportFiles.peek(entry)).toEqual({ messageId, sentAt, utcOffset, from, to, cc });
    }
  });
});
