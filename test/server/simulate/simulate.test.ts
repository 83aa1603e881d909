import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readScenario } from '../../../server/simulate/scenario.ts';
import { radar } from '../cli/radar.ts';
import { scratchFolder } from '../harness.ts';

const WORLD = `
start: 2027-03-04T09:00:00-05:00
organisation: {domains: [corp.example]}
people:
  - {email: ada@corp.example, name: Ada Quill, timeZone: America/New_York, radar: true, settings: {threshold: always}}
  - {email: bo@corp.example, name: Bo Tran, timeZone: Europe/London}
steps:
`;

function scenario(...steps) {
  const path = join(scratchFolder(), 'scenario.yaml');
  writeFileSync(path, WORLD + steps.map((step) => `  - ${step}\n`).join(''));
  return path;
}

test('a YAML scenario plays through mail, a restart, an answer, a quoted reply and the clock', async () => {
  const path = scenario(
    'mail: {from: bo@corp.example, to: [ada@corp.example], subject: Badges, text: "Please order the visitor badges by Monday."}',
    'restart: true',
    'report: asked',
    'answer: {user: ada@corp.example, with: "yes"}',
    'reply: {from: ada@corp.example, text: Good morning to you too.}',
    'wait: P5D',
    'report: later',
  );
  const [asked, later] = (await radar('simulate', path, '--json')).lines.map(({ users }) => users['ada@corp.example']);
  expect(asked).toMatchObject({
    tasks: [{ state: 'CREATED', due: '2027-03-08T12:00:00-05:00' }],
    questions: [{ kind: 'confirm-task' }],
  });
  expect(later).toMatchObject({ tasks: [{ state: 'RUNNING', progress: 'Overdue' }], questions: [] });
});

test('a scenario that cannot be played is named with its cause, and the rest go on', async () => {
  const paths = [
    scenario('teleport: {}'),
    scenario('wait: soon'),
    scenario('reply: {from: bo@corp.example, text: Hi}'),
    scenario('report: fine'),
  ];
  const { status, stderr, lines } = await radar('simulate', ...paths, '--json');
  expect(status).toBe(1);
  expect(stderr).toMatch(/step 1: The step "teleport" is not supported[\s\S]+step 1: wait:[\s\S]+no mail to reply to/);
  expect(lines).toMatchObject([{ scenario: paths[3], report: 'fine' }]);
});

function saved(text) {
  const path = join(scratchFolder(), 'scenario.yaml');
  writeFileSync(path, text);
  return readScenario(path);
}

const PLAIN = `${WORLD}  - report: end\n`;

test.each([
  ['a space before the time', PLAIN.replace('04T09', '04 09')],
  ['no seconds, and no colon in the offset', PLAIN.replace(':00-05:00', '-0500')],
  ['old Mac line ends', PLAIN.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
])('a scenario is read with %s', async (_, text) => {
  expect((await saved(text)).start).toBe('2027-03-04T14:00:00.000Z');
});

test.each([
  ['The file is empty', ''],
  ['start: "2027-03-04T09:00:00" is not a date and time with an offset', PLAIN.replace('-05:00', '')],
  ['threshold: Give a number from 0 to 1', PLAIN.replace('always', 'high')],
])('a wrong scenario says: %s', async (cause, text) => {
  await expect(saved(text)).rejects.toThrow(cause);
});
