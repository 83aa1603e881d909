import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../core/time/instant.ts';
import { why } from '../../../server/history/why/why.ts';
import { listRules } from '../../../server/rules/listing.ts';
import { DATABASES, START } from '../harness.ts';
import { example, withRules } from './desk.ts';

test.each(DATABASES)('the telephone call gives the paper’s trace on %s, across restarts', async (database) => {
  const h = await withRules(example('telephone-call'), { database });
  await h.wait(10 * MINUTE);
  await h.restart();
  await h.wait(21 * MINUTE);
  await h.restart();
  await h.wait(HOUR);
  const names = new Map((await listRules(h.read)).map(({ id, name }) => [id, name]));
  const trace = (await h.read.events.ofType('rule.fired'))
    .map(({ details, at }) => [names.get(details.rule), Math.round((Date.parse(at) - Date.parse(START)) / MINUTE)])
    .filter(([name]) => /^\d$/.test(name));
  expect(trace.map(([name]) => name).join(' ')).toBe('1 2 5 2 6 2 3 2 4');
  expect(trace.map(([, minute]) => minute)).toEqual([0, 0, 0, 0, 0, 30, 30, 32, 32]);
  expect(await h.notices()).toEqual([
    'Bob Jones has been reached at his/her primary phone#. Please pick up your phone.',
  ]);
});

test('the time descriptor gives the paper’s chain of "why?" answers', async () => {
  const h = await withRules(example('time-descriptor'));
  const deduced = (await h.read.events.ofType('rule.fired')).at(-1);
  let answer = await why(h.space, `event:${deduced.number}`);
  const chain = [];
  for (const attribute of [
    'time descriptor of the call',
    'recipients local time',
    'time offset of the recipient',
    'areacode of the recipient',
  ]) {
    answer = await why(h.space, answer.because.find(({ text }) => text.startsWith(`The ${attribute}`)).id);
    chain.push([answer.text, answer.because[0].text.split(':')[0]]);
  }
  expect(chain).toEqual([
    ['The time descriptor of the call is “outside bus. hrs”', 'Rule D was applied'],
    ['The recipients local time of the call is Sun 20 Jul, 17:45', 'Rule E was applied'],
    ['The time offset of the recipient is 5 hours', 'Rule F was applied'],
    ['The areacode of the recipient is “215”', 'Rule H was applied'],
  ]);
});
