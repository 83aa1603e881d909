import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTION_KINDS, LEVELS } from '../../../core/autonomy.ts';
import { policyFor, settingsInForce } from '../../../core/policy.ts';
import { settingsSchema } from '../../../core/settings.ts';
import { parsePolicy, policyAsYaml } from '../../../server/policy/text.ts';
import { whyUnread } from '../../../server/policy/unread.ts';
import { verdictOn } from '../../../server/trust/limits.ts';

const HR = randomUUID();
const POLICY = await parsePolicy(`
enrolled: false
maxAutonomy: ask
skipLabels: [Confidential]
retentionDays: 365
groups:
  - { name: Pilot, members: ["@pilot.example"], enrolled: true, maxAutonomy: { book: auto, send: auto } }
  - { name: Legal, members: [Lee@pilot.example], maxAutonomy: { send: never }, skipLabels: [Privileged], retentionDays: 30 }
  - { name: HR, entraGroup: ${HR}, enrolled: false }
`);
const of = (email, entraGroups = []) => policyFor(POLICY, 1, { email, entraGroups, disabled: false });

test("a group's word replaces everyone's, the strictest group wins, and what is never read adds up", () => {
  expect(of('ada@corp.example')).toMatchObject({ enrolled: false, maxAutonomy: { book: 'ask' } });
  expect(of('ada@notpilot.example').enrolled).toBe(false);
  expect(of('pat@pilot.example')).toMatchObject({
    enrolled: true,
    maxAutonomy: { book: 'auto', send: 'auto', cancel: 'ask' },
    retentionDays: 365,
  });
  expect(of('lee@pilot.example')).toMatchObject({
    groups: ['Pilot', 'Legal'],
    maxAutonomy: { book: 'auto', send: 'never' },
    skipLabels: ['Confidential', 'Privileged'],
    retentionDays: 30,
  });
});

test('someone whose Entra groups are unknown is bound as if in them', () => {
  expect(of('pat@pilot.example', [HR]).enrolled).toBe(false);
  expect(of('pat@pilot.example', null).enrolled).toBe(false);
  const optIn = { enrolled: false, groups: [{ name: 'Pilot', entraGroup: HR, enrolled: true }] };
  expect(policyFor(optIn, 1, { email: 'a@b', entraGroups: null, disabled: false }).enrolled).toBe(false);
});

test('the settings in force are never looser than the policy or than the user', () => {
  const levels = fc.dictionary(fc.constantFrom(...ACTION_KINDS), fc.constantFrom(...LEVELS));
  const share = fc.integer({ min: 0, max: 20 }).map((step) => step / 20);
  const threshold = fc.oneof(share, fc.constant('always'));
  const asks = (limit, confidence) => verdictOn(confidence, { threshold: limit, floor: 0 }) === 'ask';
  fc.assert(
    fc.property(levels, levels, threshold, threshold, share, (autonomy, maxAutonomy, own, minThreshold, confidence) => {
      const chosen = settingsSchema.parse({ autonomy, threshold: own, byType: { meeting: { threshold: own } } });
      const policy = policyFor({ maxAutonomy, minThreshold }, 1, { email: 'a@b', entraGroups: [], disabled: false });
      const settings = settingsInForce(chosen, policy);
      for (const kind of ACTION_KINDS) {
        const bounds = [chosen.autonomy[kind], maxAutonomy[kind] ?? 'auto'];
        expect(settings.autonomy[kind]).toBe(LEVELS.find((level) => bounds.includes(level)));
      }
      for (const limit of [settings.threshold, settings.byType.meeting.threshold])
        expect(asks(limit, confidence)).toBe(asks(own, confidence) || asks(minThreshold, confidence));
    }),
    { seed: 9 },
  );
});

test.each([
  ['skipLables: [Secret]', /skipLables/],
  ['maxAutonomy: { sned: never }', /maxAutonomy.*(sned|send)/],
  ['groups: [{ name: HR, members: [a@b.example], enroled: false }]', /groups\.0.*enroled/],
  ['groups: [{ name: HR }]', /members/],
  ['paused: yes please', /paused/],
  ['paused: true\npaused: false', /unique.*line 2/],
  ['skipSenders: [lawfirm.example]', /skipSenders.*@example/],
  ['rules: If the sender of the message then', /rules, line 1, column/],
  ['# nothing\n', /empty/],
])('%s is refused', (text, cause) => expect(parsePolicy(text)).rejects.toThrow(cause));

test('an exported policy reads back the same', () =>
  expect(parsePolicy(policyAsYaml(POLICY))).resolves.toEqual(POLICY));

test('labels and folders match by whole name in any case, and senders by address or domain', () => {
  const skips = { skipLabels: ['Confidential'], skipSenders: ['@law.example'], skipFolders: ['Personal'] };
  const reason = (mail) => whyUnread(skips, { labels: [], from: { email: 'bo@corp.example' }, source: 'x', ...mail });
  expect(reason({ labels: ['CONFIDENTIAL'] })).toMatch(/label/);
  expect(reason({ labels: ['Non-Confidential', 'Confidential Draft'] })).toBeUndefined();
  expect(reason({ from: { email: 'kim@law.example' } })).toMatch(/sender/);
  expect(reason({ from: { email: 'kim@outlaw.example' } })).toBeUndefined();
  for (const source of ['export/personal/tax/1.eml', 'C:\\mail\\Personal\\1.msg', 'export/Personal.mbox#12'])
    expect(reason({ source })).toMatch(/folder/);
  expect(reason({ source: 'export/Personal plans/personal.eml' })).toBeUndefined();
});
