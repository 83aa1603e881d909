import { expect, test } from 'vitest';
import { scratchFolder } from '../harness.ts';
import { radar, writeMail } from './radar.ts';

test('brief prints each kind, and names what is wrong with a call', async () => {
  const [folder, data] = [scratchFolder(), scratchFolder()];
  const body = 'We have decided to hold the gala in the old mill. Could you send me the seating chart by Friday?';
  writeMail(folder, 'ask.eml', { subject: 'Gala', body });
  await radar('import', folder, '--me', 'ada@corp.example', '--tz', 'Europe/London', '--data', data);
  const brief = (...args) => radar('brief', ...args, '--data', data);

  const [daily, meeting, status, thread, unknown, wrong] = await Promise.all([
    brief(),
    brief('meeting'),
    brief('status', 'gala', '--days', '30', '--json'),
    brief('thread', 'gala'),
    brief('thread', 'picnic'),
    brief('status', '--days', 'many'),
  ]);
  expect(daily.stdout).toMatch(/^Daily briefing\nTuesday 4 March 2025\n.*seating chart/s);
  expect(meeting.stdout).toMatch(/cannot see your calendar/);
  expect(status.lines).toMatchObject([{ title: 'Status of gala', about: 'Sun 2 Feb to Tue 4 Mar 2025' }]);
  expect(thread.stdout).toMatch(/Decided\n- We have decided to hold the gala in the old mill\./);
  expect(unknown).toMatchObject({ status: 1, stderr: expect.stringMatching(/No mail has "picnic"/) });
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringMatching(/days/) });
});
