import { describe, expect, it } from 'vitest';
import { type Board, defineExtractor } from '../../../core/extractor.ts';
import { blackboard } from '../../../extractors/blackboard.ts';
import { shortName } from '../../../extractors/people/names.ts';
import { client, type Envelope, lena, mailOf, me, omar, taggedActs, UP_TO_ADDRESSEES } from '../asks/mail.ts';

async function annotationsOf(body: string, envelope?: Envelope) {
  const seen: Board<'person' | 'addressee'>[] = [];
  const watcher = defineExtractor({
    name: 'watcher',
    needs: ['person', 'addressee'],
    gives: [],
    read(board) {
      seen.push(board);
      return {};
    },
  });
  await blackboard([...UP_TO_ADDRESSEES, taggedActs(body), watcher])(...mailOf(body, envelope));
  return { person: seen.flatMap(({ person }) => person), addressee: seen.flatMap(({ addressee }) => addressee) };
}

const namesIn = async (body: string, envelope?: Envelope) =>
  (await annotationsOf(body, envelope)).person.map(({ name, email }) => (email ? `${name} <${email}>` : name));

const will = { name: 'Will Ng', email: 'will@corp.example' };
const crowd = Array.from({ length: 30 }, (_, index) => ({ email: `staff${index}@corp.example` }));

describe('people', () => {
  it.each<[string, Envelope, string[]]>([
    [
      'Nora and Bob met Lena Voss.',
      { cc: [lena] },
      ['Nora <nora@corp.example>', 'Bob <robert@corp.example>', 'Lena Voss <lena.voss@corp.example>'],
    ],
    ['Ask Zoe or Mr Said.', { cc: [client, omar] }, ['Zoe <zoe@client.example>', 'Mr Said <omar@corp.example>']],
    ['Thanks to @omar for it.', { cc: [omar] }, ['omar <omar@corp.example>']],
    ["It is Omar's turn.", { known: [omar] }, ['Omar <omar@corp.example>']],
    ['Ask Oz about it.', { known: [{ ...omar, aliases: ['Oz'] }] }, ['Oz <omar@corp.example>']],
    ['Ask Omar about it.', { known: [omar, { name: 'Omar Diaz', email: 'od@corp.example' }] }, ['Omar']],
    ['Ask Robert Frost about it.', {}, ['Robert Frost']],
    ['Will you ask Will about it?', { cc: [will] }, ['Will <will@corp.example>']],
    ['Write to omar@corp.example about it.', { cc: [omar] }, []],
    ['{propose} Can we meet with Jennifer Adams on Monday?', {}, ['Jennifer Adams']],
    ['{request} Also, please lock up.', { cc: [omar] }, []],
  ])('finds those in %j', async (body, envelope, names) => expect(await namesIn(body, envelope)).toEqual(names));

  it.each([
    [{ name: 'BUY, RICK (Risk)', email: 'rb@corp.example' }, 'Rick'],
    [{ email: 's..bradford@corp.example' }, 'Bradford'],
    [{ name: 'HR Portal', email: 'no-reply@corp.example' }, 'HR Portal'],
    [{ email: 'dcagle@corp.example' }, 'dcagle@corp.example'],
  ])('calls %j %s', (person, name) => expect(shortName(person, '')).toBe(name));
});

describe('the chance that the user is meant', () => {
  it.each<[string, string, Envelope, number, number]>([
    ['the only recipient, by any name', 'Susan, please sign.', {}, 1, 1],
    ['alone on the To line', 'Please sign.', { cc: [omar] }, 1, 1],
    ['on the To line, when the Cc is called', 'Omar, please sign.', { cc: [omar] }, 0, 0.1],
    ['one of a few', 'Please sign.', { to: [me, omar] }, 0.5, 0.89],
    ['one of two called', 'Omar and Rob, please sign.', { to: [me, omar, lena] }, 1, 1],
    ['one of two namesakes', 'Robert, please sign.', { to: [me, { email: 'robert.li@corp.example' }] }, 0.5, 0.89],
    ['with everyone', 'Could each of you sign?', { to: [me, omar] }, 0.9, 1],
    ['copied', 'Please sign.', { to: [omar], cc: [me] }, 0, 0.3],
    ['copied and pinged', 'It is ready, @Robert needs to sign.', { to: [omar], cc: [me] }, 1, 1],
    ['copied for information', 'Please sign, cc @Robert', { to: [omar], cc: [me] }, 0, 0.3],
    ['a someone among many', 'Can anyone sign?', { to: [me, ...crowd] }, 0.1, 0.49],
    ['in Bcc', 'Omar, please sign.', { to: [omar] }, 0, 0.1],
    ['on a list that must all act', 'All staff must sign.', { to: [{ email: 'staff@corp.example' }] }, 0.5, 0.89],
    ['not displaced by someone spoken of', 'Omar, our new clerk, needs a pass.', { cc: [omar] }, 1, 1],
  ])('%s', async (_, sentence, envelope, least, most) => {
    const [addressee] = (await annotationsOf(`{request} ${sentence}`, envelope)).addressee;
    expect(addressee?.confidence).toBeGreaterThanOrEqual(least);
    expect(addressee?.confidence).toBeLessThanOrEqual(most);
  });

  it('follows a vocative to the end of its paragraph, and then the greeting again', async () => {
    const body = 'Hi Rob,\n\nHere it is. Omar, please print it. Bind it too.\n\nThen post it.';
    const { addressee } = await annotationsOf(body, { to: [me, omar] });
    expect(addressee.map(({ emails }) => emails)).toEqual([me, me, omar, omar, me].map(({ email }) => [email]));
  });
});
