import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, later } from '../../../core/time/instant.ts';
import { applyPolicy } from '../../../server/policy/apply.ts';
import { pin } from '../../../server/priority/pin.ts';
import { switchRule } from '../../../server/rules/editing.ts';
import { listRules } from '../../../server/rules/listing.ts';
import { proposedRules, refuseProposal } from '../../../server/rules/proposals.ts';
import { exportRules } from '../../../server/rules/shelf.ts';
import { tryRules } from '../../../server/rules/trial.ts';
import { confirm, dismiss } from '../../../server/tasks/commands.ts';
import { radar } from '../cli/radar.ts';
import { START, scratchFolder } from '../harness.ts';
import { withRules } from './desk.ts';

test('a trial tells what would have happened in 14 days, step by step, and changes nothing', async () => {
  const h = await withRules('');
  await h.ask({}, { subject: 'Old plan', sentAt: later(START, -20 * DAY) });
  await h.ask();
  await h.ask({}, { subject: 'Lunch' });
  const before = [await h.read.events.lastNumber(), await h.tasks()];
  const trial = await tryRules(h.space, 'Rule R: If the subject contains "plan" then dismiss the task.');
  expect(trial).toMatchObject({
    messages: 2,
    total: 1,
    cases: [
      {
        did: ['dismiss the task'],
        trace: [{ rule: 'R', fired: true, tests: [{ holds: true, values: '“Floor plan”' }] }],
      },
    ],
    misses: [{ trace: [{ fired: false, tests: [{ holds: false, values: '“Lunch”' }] }] }],
  });
  expect([await h.read.events.lastNumber(), await h.tasks()]).toEqual(before);
});

test('a trial names clashes with rules and policy, and none where two rules cannot meet', async () => {
  const h = await withRules(
    `Rule Careful: If the sender is "a@x.example" then ask me. Rule Early: Schedule meetings only in the morning.`,
  );
  await applyPolicy({ radar: h.radar, actor: 'test' }, { minThreshold: 0.8, maxAutonomy: { send: 'never' } });
  const clashes = async (text) => (await tryRules(h.space, `Rule New: ${text}`)).clashes;
  expect(await clashes('If the sender is "b@x.example" then dismiss the task')).toEqual([]);
  expect(await clashes('If the subject is "x" then dismiss the task')).toEqual([
    expect.stringContaining('Where both apply, “Careful” wins'),
  ]);
  expect(await clashes('Schedule meetings only after 2pm')).toEqual([expect.stringContaining('no time is left')]);
  expect(await clashes('If the sender is "b@x.example" then confirm it and reply "Yes"')).toEqual([
    expect.stringContaining('less than 80% sure'),
    expect.stringContaining('never send mail'),
  ]);
});

test('Radar proposes a rule from dismissals, tells of it once, and leaves it off', async () => {
  const h = await withRules('', { settings: { floor: 0 } });
  for (const number of [1, 2, 3, 4, 5]) {
    expect(await proposedRules(h.read)).toHaveLength(Number(number > 4));
    const task = await h.ask({}, { subject: `Build ${number}` });
    await h.write((tx) => dismiss(tx, task));
  }
  const [offer] = await proposedRules(h.read);
  expect(offer).toMatchObject({
    because: 'You dismissed the last 5 tasks from Bo Tran.',
    text: 'If the sender of the message is "bo@corp.example", then dismiss the task.',
  });
  expect([await listRules(h.read), await h.notices()]).toEqual([[], [expect.stringContaining('stays off')]]);
  await h.write((tx) => refuseProposal(tx, offer.id));
  expect(await proposedRules(h.read)).toEqual([]);
});

test('Radar proposes a rule from two acts that keep following each other, and the rule does the second', async () => {
  const h = await withRules('', { settings: { threshold: 'always' } });
  const confirmed = async (number) => {
    const task = await h.ask({}, { subject: `Ask ${number}`, from: { email: `p${number}@corp.example` } });
    return h.write((tx) => confirm(tx, task)).then(() => h.read.tasks.get(task.id));
  };
  for (const number of [1, 2, 3, 4]) await confirmed(number).then((task) => h.write((tx) => pin(tx, task, true)));
  const [{ text }] = await proposedRules(h.read);
  expect(text).toBe('When a task gets confirmed, pin the task.');
  await h.save(text);
  expect([(await confirmed(5)).pinned, await proposedRules(h.read)]).toEqual([true, []]);
});

test('a text is saved whole or not at all, and an export brings back the rules that are on', async () => {
  const h = await withRules(
    'Rules are ordered. Rule A: Always pin the task # why\nRule B: Always ask me. If the subject is "x" then dismiss it',
  );
  await expect(h.save('Always confirm the task. If what')).rejects.toThrow(/^Line 1, column 33/);
  await h.write((tx) => switchRule(tx, h.ids[1], false));
  expect((await h.ask()).state).toBe('RUNNING');
  const copy = await withRules(await exportRules(h.read));
  const inForce = async ({ read }) => (await listRules(read)).filter(({ on }) => on).map(({ readBack }) => readBack);
  expect(await inForce(copy)).toEqual(await inForce(h));
  expect(await exportRules(copy.read)).toMatch(/^Rules are ordered.*# why/s);
});

test('the commands check, run, import and export', { timeout: 120_000 }, async () => {
  const folder = scratchFolder();
  const file = (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const good = file(
    'good.rules',
    Buffer.from('\uFEFFRule Café: If the subject contains “plan”\r\nthen tell me "x"', 'utf16le'),
  );
  expect(await radar('rules', 'check', good, '--json')).toMatchObject({
    status: 0,
    lines: [{ rules: [{ name: 'Café' }], errors: [] }],
  });
  expect(
    await radar('rules', 'check', file('bad.rules', '\nIf the subjet is "x" then ask me'), '--json'),
  ).toMatchObject({ status: 1, lines: [{ errors: [{ line: 2, column: 8 }] }] });
  const call = await radar('rules', 'run', 'docs/examples/telephone-call.rules', '--json');
  expect(
    call.lines
      .map(({ rule }) => rule)
      .filter((name) => name.length === 1)
      .join(''),
  ).toBe('125262324');

  const data = ['--data', join(folder, 'data'), '--json'];
  const mail = file(
    'a.eml',
    `From: bo@corp.example\nTo: ada@corp.example\nSubject: Plan\nDate: Thu, 4 Mar 2021 09:00:00 +0000\n\nHere it is.`,
  );
  await radar('import', mail, '--me', 'ada@corp.example', '--tz', 'UTC', ...data);
  expect((await radar('rules', 'run', good, ...data)).lines).toMatchObject([{ total: 1 }]);
  expect((await radar('rules', 'import', good, ...data)).lines).toEqual([{ rules: 1 }]);
  expect((await radar('rules', 'export', ...data)).lines[0].text).toContain(
    'Rule Café: If the subject contains “plan”',
  );
});
