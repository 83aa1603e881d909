import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR } from '../../../core/time/instant.ts';
import { overlaps } from '../../../core/time/spans.ts';
import { answer } from '../../../server/dialog/answer.ts';
import { ME } from '../../server/harness.ts';
import { BO, CY, dictated, OAK, sentence, span, UMA } from './dictated.ts';

const TOPICS = 'rota audit hiring budget launch pricing survey tender roadmap training offsite lease'.split(' ');

// Everything is wanted on one morning, so that it collides.
const hour = fc.constantFrom(9, 9.5, 10, 10.5, 11);
const step = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const request = step('request', {
  from: fc.constantFrom(BO, CY, UMA),
  minutes: fc.constantFrom(30, 60),
  room: fc.boolean(),
});
const steps = fc.oneof(
  { weight: 3, arbitrary: request },
  { weight: 3, arbitrary: step('approve', { which: fc.nat(3) }) },
  {
    weight: 2,
    arbitrary: step('byHand', { owner: fc.constantFrom(ME.email, BO, CY, OAK), hour, noticed: fc.boolean() }),
  },
  step('accept'),
  step('fail', { how: fc.constantFrom('error', 'timeout') }),
  step('wait'),
);

const PLAY = {
  async request(d, { from, minutes, room }, topic, asked) {
    const mail = await d.ask(from, { topic, minutes, windows: [span(9, 9, 12)], room: room ? {} : undefined });
    if (from === UMA) asked.push(mail);
  },
  async approve(d, { which }) {
    const open = (await d.questions()).filter(({ kind }) => kind === 'approve-action');
    if (open.length > 0) await d.h.write((tx) => answer(tx, open[which % open.length].id, 'yes'));
  },
  async byHand(d, { owner, hour, noticed }) {
    d.world.calendars.add(owner, { subject: 'Own', ...span(9, hour, hour + 1) });
    if (noticed) await d.look();
  },
  accept: (d, _step, _topic, asked) =>
    asked.length > 0 && d.reply(asked.shift(), UMA, [sentence('The first one.', 'accept')]),
  fail: (d, { how }) => d.world.faults.plan('book', how, 1),
  wait: (d) => d.h.wait(HOUR),
};

const involved = ({ organizer, attendees, room, roomResponse }) =>
  [organizer, ...attendees, room ?? roomResponse?.room].filter(Boolean);

test('whatever the order of requests, hand bookings, failures and approvals, Radar books over nothing and nothing twice', async () => {
  let booked = 0;
  const story = fc.array(steps, { minLength: 8, maxLength: TOPICS.length });
  const holds = fc.asyncProperty(fc.constantFrom('ask', 'auto'), story, async (autonomy, all) => {
    const [d, asked] = [await dictated({ autonomy }), []];
    for (const [index, one] of all.entries()) await PLAY[one.kind](d, one, TOPICS[index], asked);
    for (let left = 4; left > 0; left -= 1) await PLAY.approve(d, { which: 0 });
    await PLAY.wait(d);

    // Events stand in the order in which they were made, and only a person may book over an earlier one.
    const events = d.world.state.events.filter(({ status }) => status === 'confirmed');
    const ours = events.filter(({ key }) => key);
    for (const event of ours) {
      const earlier = events.slice(0, events.indexOf(event)).filter((other) => overlaps(other, event));
      expect(earlier.flatMap(involved).filter((email) => involved(event).includes(email))).toEqual([]);
    }
    expect(new Set(ours.map(({ subject }) => subject)).size).toBe(ours.length);
    booked += ours.length;
  });
  await fc.assert(holds, { seed: 7, numRuns: 20, endOnFailure: true });
  expect(booked).toBeGreaterThan(15);
}, 180_000);
