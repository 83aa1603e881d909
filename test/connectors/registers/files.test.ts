import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { registerFiles } from '../../../connectors/registers/index.ts';
import { formatOf, rewrite, tableIn } from '../../../connectors/registers/rewrite.ts';
import { scratchFolder } from '../../server/harness.ts';

const NOTE = { message: 'Update staff', author: { name: 'Ada Quill', email: 'ada@corp.example' } };
const CSV = 'name,phone\nZoë,111\nBo,222\nCy,333\n';
const SHEET = 'Staff 2027;\r\n;\r\nname;phone\r\n"Zoë";111\r\n;\r\nBo;222\r\nCy;333';
const ROWS = [
  { name: 'Zoë', phone: '111' },
  { name: 'Bo', phone: '222' },
  { name: 'Cy', phone: '333' },
];
const YAML =
  '# Staff\nstaff:\n  - name: Zoë  # first\n    phone: 111\n  - name: "Bo"\n    phone: 222 # desk\n  - name: Cy\n    phone: 333\nend: 1\n';
const NUMBERED = ROWS.map(({ name, phone }) => ({ name, phone: Number(phone) }));
const FILES = [
  ['plain.csv', CSV, 'utf8'],
  ['marked.csv', `\ufeffsep=;\r\n${SHEET}`, 'utf8'],
  ['fenced.csv', `\`\`\`csv\n${CSV}\`\`\`\n`, 'utf8'],
  ['western.csv', SHEET, 'windows-1252'],
  ['wide.csv', `\ufeff${SHEET.replaceAll(';', '\t')}\r\n`, 'utf16le'],
  ['tabs.json', JSON.stringify({ staff: NUMBERED }, null, '\t'), 'utf8'],
  ['line.json', JSON.stringify(ROWS), 'utf8'],
  ['block.yaml', YAML, 'utf8'],
  ['windows.yml', YAML.replaceAll('\n', '\r\n'), 'utf8'],
  ['flow.yaml', ROWS.map(({ name, phone }) => `- { name: ${name}, phone: ${phone} }\n`).join(''), 'utf8'],
];
const phoneOfBo = (phone) => [{ before: ROWS[1], after: { name: 'Bo', phone } }];

describe.each(FILES)('%s', (name, text, charset) => {
  const [bytes, format] = [iconv.encode(text, charset), formatOf(name)];

  test('reads as the clean file does, and a change touches no other byte', () => {
    expect(tableIn(bytes, format).rows).toEqual(ROWS);
    expect(rewrite(bytes, format, phoneOfBo('999')).bytes).toEqual(iconv.encode(text.replace('222', '999'), charset));
  });

  test('a row added and removed leaves the file as it was', () => {
    const row = { name: 'Dee', phone: '444' };
    const added = rewrite(bytes, format, [{ before: null, after: row }]).bytes;
    expect(tableIn(added, format).rows).toEqual([...ROWS, row]);
    expect(rewrite(added, format, [{ before: row, after: null }]).bytes).toEqual(bytes);
  });

  test.each([[[0]], [[1]], [[2]], [[1, 2]], [[0, 2]]])('removed rows %j go back in their places', (places) => {
    const removals = places.map((at) => ({ before: ROWS[at], after: null }));
    const { bytes: fewer, rows } = rewrite(bytes, format, removals);
    const back = rewrite(
      fewer,
      format,
      removals.map(({ before }, i) => ({ before: null, after: before, ...rows[i] })),
    );
    expect(tableIn(back.bytes, format).rows).toEqual(ROWS);
    if (!name.endsWith('.csv') || name === 'plain.csv') expect(back.bytes).toEqual(bytes);
  });

  test('any text stays text', () => {
    const unit = fc.constantFrom(...'a1 ,;\t"\'#:-=@[{}|\\\né', 'no', 'null');
    const property = fc.property(fc.string({ unit }), (typed) => {
      const phone = typed.trim();
      expect(tableIn(rewrite(bytes, format, phoneOfBo(phone)).bytes, format).rows).toEqual(
        ROWS.with(1, { name: 'Bo', phone }),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test('inner maps and lists are fields too', () => {
  const text = '- name: Bo\n  contact:\n    tel: 0117\n  tags:\n    - a\n    - b\n- name: Cy\n  contact:\n    tel:\n';
  const format = formatOf('a.yaml');
  const [bo, cy] = tableIn(Buffer.from(text), format).rows;
  expect(bo).toEqual({ name: 'Bo', 'contact.tel': '0117', tags: 'a|b' });
  const changes = [
    { before: bo, after: { ...bo, tags: 'c' } },
    { before: cy, after: { ...cy, 'contact.tel': '+44 1', tags: 'd' } },
    { before: null, after: { name: 'no', 'contact.tel': 'x1', tags: '' } },
  ];
  expect(String(rewrite(Buffer.from(text), format, changes).bytes)).toBe(
    '- name: Bo\n  contact:\n    tel: 0117\n  tags:\n    - c\n- name: Cy\n  contact:\n    tel: "+44 1"\n  tags: ["d"]\n- name: "no"\n  contact:\n    tel: "x1"\n  tags: []\n',
  );
});

test('a formula is defused, and text that the encoding lacks is refused', () => {
  const write = (phone, charset) => rewrite(iconv.encode(CSV, charset), formatOf('a.csv'), phoneOfBo(phone)).bytes;
  expect(String(write('=SUM(A1)', 'utf8'))).toContain("Bo,'=SUM(A1)");
  expect(String(write('+44 117', 'utf8'))).toContain('Bo,+44 117');
  expect(() => write('Łódź', 'windows-1252')).toThrow('Save it as UTF-8');
});

function site() {
  const root = scratchFolder();
  const folder = join(root, 'site');
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, 'staff.csv'), CSV);
  const git = (...args) =>
    String(execFileSync('git', ['-C', folder, '-c', 'user.name=T', '-c', 'user.email=t@t.example', ...args]));
  return { root, folder, git, place: { path: join(folder, 'staff.csv'), folders: [folder] } };
}

test('neither a link nor .. leads out of the allowed folders, or into the data folder', async () => {
  const { root, folder, place } = site();
  fs.writeFileSync(join(root, 'site.csv'), CSV);
  fs.symlinkSync(join(root, 'site.csv'), join(folder, 'link.csv'));
  fs.symlinkSync(root, join(folder, 'up'));
  for (const path of ['../site.csv', 'link.csv', 'up/site.csv', '../absent.csv'])
    await expect(registerFiles.write({ ...place, path: `${folder}/${path}` }, phoneOfBo('9'), NOTE)).rejects.toThrow(
      'admin allows',
    );
  await expect(registerFiles.read({ ...place, data: { folder, own: join(folder, 'mine') } })).rejects.toThrow(
    'admin allows',
  );
  expect(fs.readFileSync(join(root, 'site.csv'), 'utf8')).toBe(CSV);
});

test('one stale row stops all of the changes', async () => {
  const { place } = site();
  const changes = [...phoneOfBo('9'), { before: { name: 'Cy', phone: '0' }, after: null }];
  await expect(registerFiles.write(place, changes, NOTE)).rejects.toMatchObject({ code: 'conflict' });
  expect(fs.readFileSync(place.path, 'utf8')).toBe(CSV);
});

test("a commit holds Radar's change alone, and runs none of the checkout's programs", async () => {
  const { root, folder, git, place } = site();
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'First');
  fs.writeFileSync(join(folder, 'other.txt'), 'staged');
  git('add', 'other.txt');
  fs.appendFileSync(place.path, 'Unfinished,0\n');
  const config = fs.readFileSync(join(folder, '.git/config'));
  const program = join(root, 'program');
  fs.writeFileSync(program, `#!/bin/sh\ntouch ${root}/ran\n`, { mode: 0o755 });
  for (const key of ['core.fsmonitor', 'filter.x.clean', 'gpg.program']) git('config', key, program);
  git('config', 'commit.gpgsign', 'true');
  fs.writeFileSync(join(folder, '.gitattributes'), '* filter=x\n');
  for (const hook of ['pre-commit', 'post-commit', 'reference-transaction', 'post-index-change'])
    fs.cpSync(program, join(folder, '.git/hooks', hook));

  const { commit } = await registerFiles.write(place, phoneOfBo('999'), NOTE);
  expect(fs.existsSync(join(root, 'ran'))).toBe(false);
  fs.writeFileSync(join(folder, '.git/config'), config);
  expect(git('log', '-1', '--format=%H %an', '--name-only')).toBe(`${commit} Ada Quill\n\nstaff.csv\n`);
  expect(git('show', 'HEAD:staff.csv')).toBe(CSV.replace('222', '999'));
  expect(git('status', '--short', '-uno')).toBe('A  other.txt\n M staff.csv\n');
});

test('after a crash between the write and the commit, the commit is made', async () => {
  const { git, place } = site();
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'First');
  expect(await registerFiles.recover(place, phoneOfBo('999'), NOTE)).toBeNull();
  fs.writeFileSync(place.path, CSV.replace('222', '999'));
  expect((await registerFiles.recover(place, phoneOfBo('999'), NOTE)).commit).toBe(git('rev-parse', 'HEAD').trim());
  expect(git('status', '--short')).toBe('');
});
