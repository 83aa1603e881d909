import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';

const ROOT = new URL('../../', import.meta.url);
const { exports, bin } = JSON.parse(readFileSync(new URL('package.json', ROOT), 'utf8'));

// A name that is added here is a promise. One that is taken away breaks someone's plug-in or tests.
const KEPT = {
  '.': {
    values: 'definePlugIn z',
    types: `Action BodyPart Capability Effect Expectation FoundTask Instant Mail MailToRead Outcome OutgoingMail Plan PlugIn
      Proposal Sentence SpecialistContext Task TaskOf Trigger`,
  },
  './testing': {
    values: 'fakeOfficeScript simulate startConnected startStandIn',
    types: 'Connected FakeClient FakeMessage FakeOutlook Mailbox Reports StandIn',
  },
};

const words = (text) => text.split(/\s+/).sort();

function declaredIn(file) {
  const text = readFileSync(new URL(file, ROOT), 'utf8');
  return [...text.matchAll(/^export (?:(?:type )?\{(.*?)\}|(?:declare )?\w+ (\w+)|(.))/gms)]
    .flatMap(([, list, ...one]) => list?.split(',') ?? one.join(''))
    .flatMap((name) => name.trim().split(' ').at(-1) || [])
    .sort();
}

test.each(Object.entries(KEPT))('%s exports what we mean to keep, with its types', async (entry, { values, types }) => {
  expect(Object.keys(await import(new URL(exports[entry].default, ROOT).href)).sort()).toEqual(words(values));
  expect(declaredIn(exports[entry].types)).toEqual(words(`${values} ${types}`));
});

test('nothing else can be imported, and there is one command', () => {
  expect(Object.keys(exports)).toEqual([...Object.keys(KEPT), './package.json']);
  expect(() => createRequire(import.meta.url).resolve('radar-assistant/dist/server/radar.js')).toThrow(/not defined/);
  expect(Object.keys(bin)).toEqual(['radar']);
});
