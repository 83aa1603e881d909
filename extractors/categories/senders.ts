import { addressesOf, domainOf } from '../../core/person.ts';
import type { ReadingContext } from '../../core/reading.ts';
import { anyOf } from '../patterns.ts';

// biome-ignore format: word lists
const WORDS = {
  robots: ['no[-_.]?reply', 'do[-_.]?not[-_.]?reply', 'notifications?', 'notify', 'notifier', 'alerts?', 'mailer', 'automated', 'automailer', 'auto[-_.]?confirm', 'daemon', 'robot', 'nobody', 'bot', 'workflow', 'receipts?'],
  publishers: ['e?news(?:letters?|desk|room)?', 'offers?', 'deals?', 'marketing', 'promo(?:tions?)?', 'digest', 'updates?', 'subscriptions?', 'bulletin', 'announce(?:ments?)?', 'daily', 'weekly', 'events', 'webinars?', 'lists?', 'bounces?', 'members?', 'specials?', 'webmaster', 'postmaster', 'editors?', 'e-?mail', 'owner', 'listserv', 'majordomo'],
  publicHosts: ['gmail', 'googlemail', 'outlook', 'hotmail', 'live', 'msn', 'yahoo', 'aol', 'icloud', 'me', 'gmx', 'proton(?:mail)?'],
};
const mailboxNamed = (words: string[]): RegExp =>
  new RegExp(`^(?:[^@]{0,64}[-_.+])?${anyOf(words)}(?:[-_.+\\d][^@]{0,64})?@`);
const ROBOT = mailboxNamed(WORDS.robots);
const PUBLISHER = mailboxNamed(WORDS.publishers);
const MAILING_HOST = new RegExp(
  `@${anyOf([...WORDS.publishers, 'alerts?', 'mailer', 'mailings?', 'e|em|info|go|click'])}\\d*\\.[\\w-]{4,}\\.`,
);
const PUBLIC_HOST = new RegExp(`^${anyOf(WORDS.publicHosts)}\\.`);

export const isRobotAddress = (email: string): boolean => ROBOT.test(email);
export const isPublisherAddress = (email: string): boolean => PUBLISHER.test(email) || MAILING_HOST.test(email);

/** The address is in the user's organisation, or in a subdomain of it. */
export const isInside = ({ me }: ReadingContext, email: string): boolean =>
  addressesOf(me)
    .map(domainOf)
    .some((domain) => !PUBLIC_HOST.test(domain) && `.${domainOf(email)}`.endsWith(`.${domain}`));
