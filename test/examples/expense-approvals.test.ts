import { join } from 'node:path';
import { simulate } from 'radar-assistant/testing';
import { expect, test } from 'vitest';
import { findClaim } from '../../examples/expense-approvals/find-claim.js';
import { proposal, readMail } from '../server/harness.ts';
import { EXAMPLE, writePlugIn } from '../server/plugin-host/workshop.ts';

// These import the package by its name, as a plug-in's author does, so build first.

test("the example's scenario ends with an answer to the claimant, and one task", async () => {
  const { asked, answered } = await simulate(join(EXAMPLE, 'scenario.yaml'), { plugIns: [EXAMPLE] });
  expect(asked['ada@corp.example'].questions).toMatchObject([{ text: expect.stringContaining('above your limit') }]);
  expect(answered['ada@corp.example']).toMatchObject({
    tasks: [{ type: 'expense-approval', state: 'COMPLETED', contents: { amount: 1240.5, decision: 'approved' } }],
    sent: [{ text: 'I have approved your claim for $1,240.50.' }],
  });
});

test("a plug-in's own error fails the simulation, in its words", async () => {
  const code = "export default { extract() { throw new Error('No such ledger'); } }";
  const scenario = {
    start: '2027-03-04T09:00:00Z',
    organisation: { domains: ['corp.example'] },
    people: [{ email: 'ada@corp.example', radar: true, settings: { specialists: { errands: { on: true } } } }],
    steps: [{ mail: { from: 'bo@corp.example', to: ['ada@corp.example'], subject: 'Hello', text: 'Good morning.' } }],
  };
  const plugIns = [writePlugIn({ code, capabilities: ['new-mail'] })];
  await expect(simulate(scenario, { plugIns })).rejects.toThrow('step 1: errands: It threw an error. No such ledger');
});

test.each([
  ['Please approve my expenses of £42.', { amount: 42, currency: 'GBP' }],
  ['Can you sign off the expense report: hotel EUR 300, in all EUR 1,020.25?', { amount: 1020.25, currency: 'EUR' }],
  ['Please approve my expenses of €1.200,50.', undefined],
  ['Please approve the offer of $90,000.', undefined],
  ['Please send the expense policy for trips over $500.', undefined],
])('%s', (text, contents) => {
  const { mail } = readMail({
    sentences: [{ text, acts: {}, times: [] }],
    proposals: [proposal({ evidence: [text] })],
  });
  expect(findClaim({ mail })[0]?.contents).toEqual(contents);
});
