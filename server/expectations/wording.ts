import type { Expectation, Remedy, Source } from '../../core/expectation.ts';
import type { Attempt } from './loop.ts';
import type { Failure, Response } from './net.ts';

const CAUSES: Record<Failure, string> = {
  hasty: 'It is probably still on its way',
  misread: 'That was probably a wrong guess',
  forgot: 'It has probably been overlooked',
  away: 'They may be away',
  unwilling: 'Plans have probably changed',
  broken: 'Something is probably not working',
};

export const DOING: Record<Response, string> = {
  wait: 'Waiting a little longer',
  remind: 'A reminder',
  'another-way': 'Trying another way',
  'fix-knowledge': 'Trying the next likely one',
  revise: 'Accepting the change',
  'ask-user': 'Turning to you',
  'give-up': 'Giving up',
};

const WHEN: Record<Source, string> = {
  person: 'when someone does not answer',
  user: 'when Radar is waiting for you',
  room: 'when a room does not accept',
  calendar: 'when a meeting is not as planned',
  mailbox: 'when mail cannot be read',
  specialist: 'when a part of Radar does not respond',
  reading: 'when a name or a room was misread',
};

export const causeOf = ({ failure }: Attempt): string => CAUSES[failure];

export const remedyInWords = (of: Source, remedy: Remedy): string => `${DOING[remedy]} ${WHEN[of]}`;

export const violationInWords = ({ what }: Expectation, attempt: Attempt): string =>
  `Radar expected ${what}. ${causeOf(attempt)}. Next: ${DOING[attempt.response].toLowerCase()}`;
