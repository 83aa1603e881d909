import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { settingsSchema } from '../../../core/settings.ts';
import { openDataFolder } from '../../../server/cli/data-folder.ts';
import { addTask } from '../../../server/tasks/commands.ts';
import { ME, START, scratchFolder } from '../harness.ts';
import { radar, spawnRadar } from './radar.ts';

test('letters prints the answers, and the CSV of exactly one letter', async () => {
  const data = scratchFolder();
  const server = await openDataFolder(data);
  const { id } = await server.store.users.enrol(ME, settingsSchema.parse({}));
  const letter = {
    to: ['bo@corp.example'],
    questions: [{ kind: 'number', text: 'Seats?' }],
    respondents: { 'bo@corp.example': { name: 'Bo', answers: [2], answeredAt: START } },
  };
  for (const subject of ['Dinner', 'Picnic'])
    await server
      .space(id)
      .write((tx) => addTask(tx, { type: 'letter', description: subject, contents: { ...letter, subject } }));
  await server.close();
  const letters = (...args) => radar('letters', ...args, '--data', data);

  const [all, one, several] = await Promise.all([
    letters(),
    buffer(spawnRadar(['letters', 'picnic', '--csv', '--data', data]).stdout),
    letters('--csv'),
  ]);
  expect(all.stdout).toMatch(/Dinner.*\n {2}Bo: Answered\n {4}Seats\? 2\n/);
  expect(one.toString()).toBe('\ufeff"Name","Address","Status","Seats?"\n"Bo","bo@corp.example","Answered",2\n');
  expect(several).toMatchObject({ status: 2, stderr: expect.stringMatching(/2 letters fit/) });
});
