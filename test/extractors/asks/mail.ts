import { defineExtractor } from '../../../core/extractor.ts';
import type { Message } from '../../../core/message.ts';
import type { Person } from '../../../core/person.ts';
import type { Act, KnownPerson, ReadingContext } from '../../../core/reading.ts';
import { asks } from '../../../extractors/asks/index.ts';
import { blackboard } from '../../../extractors/blackboard.ts';
import { addressees } from '../../../extractors/people/addressees.ts';
import { people } from '../../../extractors/people/people.ts';
import { sentences } from '../../../extractors/sentences.ts';
import { times } from '../../../extractors/times/index.ts';
import { zones } from '../../../extractors/zones/index.ts';

export const me = { name: 'Robert Hale', email: 'robert@corp.example' };
export const nora = { name: 'Quist, Nora', email: 'nora@corp.example' };
export const omar = { name: 'Omar Said', email: 'omar@corp.example' };
export const lena = { email: 'lena.voss@corp.example' };
export const client = { name: 'Zoë Marsh', email: 'zoe@client.example' };

export interface Envelope {
  from?: Person;
  to?: Person[];
  cc?: Person[];
  subject?: string;
  known?: KnownPerson[];
}

const TAG = /\{([a-z,]+)\} /g;

/** A mail of Monday 1 March 2027, from Nora to Robert unless the envelope says otherwise. Tags are left out. */
export function mailOf(body: string, envelope: Envelope = {}): [Message, ReadingContext] {
  const { from = nora, to = [me], cc = [], subject = '', known = [] } = envelope;
  const message = {
    ...{ messageId: '<1@corp.example>', references: [], subject, from, to, cc, replyTo: [] },
    ...{ sentAt: '2027-03-01T09:00:00.000Z', utcOffset: null, text: body.replace(TAG, ''), html: null },
    ...{ headers: [], attachments: [], encrypted: false },
  };
  return [message, { me: { ...me, aliases: [], timeZone: 'UTC' }, own: from === me, people: known, rooms: [] }];
}

/** Stands in for the model: a tag such as `{request,chase}` gives the acts of the sentence that it opens. */
export const taggedActs = (body: string) =>
  defineExtractor({
    name: 'tags',
    needs: ['sentence'],
    gives: ['act'],
    read: ({ sentence: all }) => ({
      act: [...body.matchAll(TAG)].flatMap(({ 0: tag, 1: acts = '', index }) => {
        const rest = body.slice(index + tag.length).replace(/\s+/g, ' ');
        const sentence = all.findIndex(({ text }) => rest.startsWith(text));
        if (sentence === -1) throw new Error(`No sentence starts at "${rest}"`);
        return acts.split(',').map((act) => ({ sentence, act: act as Act, confidence: 0.97 }));
      }),
    }),
  });

export const UP_TO_ADDRESSEES = [zones, sentences, people, addressees];

export async function proposalsOf(body: string, envelope?: Envelope) {
  const read = blackboard([...UP_TO_ADDRESSEES, taggedActs(body), times, asks]);
  return (await read(...mailOf(body, envelope))).proposals;
}

export const tasksOf = async (body: string, envelope?: Envelope) =>
  (await proposalsOf(body, envelope)).filter(({ confidence }) => confidence >= 0.5);

/** Each task as its description, with the day of March on which it is due: "Send the deck @5". */
export const listed = async (body: string, envelope?: Envelope) =>
  (await tasksOf(body, envelope)).map(
    ({ description, due }) => description + (due ? ` @${Number(due.slice(8, 10))}` : ''),
  );
