import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countIn } from '../../../core/programme.ts';
import { readWrittenTime } from '../../../core/time/written-time.ts';
import { scratchFolder } from '../harness.ts';
import { radar } from './radar.ts';

const ROOMS = 'Rooms\n\nRoom;Building;Capacity;Features\nA;East;50;\nB;West;"1.200";Audio, Projector.\nTotal;;1250;\n';
const SESSIONS = `id,title,speakers,start,end,room,attendance,needs
S1,"Tides, again",Uma,07/06/2027 9:00,07/06/2027 9:50,A,40,projector
S2,Dunes,Wim,07/06/2027 9:00,07/06/2027 9:50,B,40,
S3,Reefs,Cy,07/06/2027 11:00,07/06/2027 11:50,A,40,lab
`;

function replan(...flags) {
  const folder = scratchFolder();
  const files = {
    rooms: ROOMS,
    sessions: SESSIONS,
    unavailable: 'speaker,start,end\numa,2027-06-07T10:00,2027-06-07T18:00\n',
  };
  const named = Object.entries(files).flatMap(([name, text]) => {
    writeFileSync(join(folder, name), text);
    return [`--${name}`, join(folder, name)];
  });
  return radar('replan', ...named, ...flags);
}

test('replan solves files as spreadsheets save them, and names what it cannot use', async () => {
  const [solved, unsure, unknown] = await Promise.all([
    replan('--close', 'east', '--dates', 'dmy', '--json'),
    replan('--close', 'East'),
    replan('--close', 'North'),
  ]);
  expect(JSON.parse(solved.stdout)).toMatchObject({
    sessions: [
      { id: 'S1', room: 'B', start: '2027-06-07T09:00' },
      { id: 'S2', room: 'B', start: '2027-06-07T11:00' },
    ],
    unplaced: [{ id: 'S3', reason: 'No available room has lab.' }],
    optimal: true,
  });
  expect(unsure.stderr).toMatch(/line 2: “07\/06\/2027” could have the day or the month first. Add --dates/);
  expect(unknown.stderr).toContain('Its buildings are: East, West.');
});

test.each([
  '2027-06-14T13:05',
  '2027/6/14 13:05:00',
  '14.06.2027 13:05',
  '14/6/27 1:05 PM',
  'Monday, June 14, 2027 at 1:05 pm',
  '14-Jun-27 13:05',
  '2027-06-14T15:05+02:00',
  '46552.5451388889',
])('%s is a time', (cell) => expect(readWrittenTime(cell, 'UTC', 'dmy')).toBe('2027-06-14T13:05:00.000Z'));

test('a cell that is no time or count is refused', () => {
  for (const cell of ['2027-06-14', '2027-02-30T09:00', '09:00', '2027-06-14T25:00', ''])
    expect(() => readWrittenTime(cell, 'UTC')).toThrow('not a date and time');
  expect(['40.0', '1,200', '1 200', '4,00E+01'].map(countIn)).toEqual([40, 1200, 1200, 40]);
  for (const cell of ['', '-3', '4.5', 'many']) expect(() => countIn(cell)).toThrow('not a whole number');
});
