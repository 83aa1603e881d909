import type { Identity } from '../../core/person.ts';
import type { Room } from '../../core/reading.ts';
import type { Zone } from '../../core/time/local-time.ts';

/** Someone invented for the sample mailbox. */
export interface SamplePerson {
  name: string;
  email: string;
  title?: string;
  /** The manager's address. */
  manager?: string;
  /** Absent for those who work in the user's own zone, whichever that is. */
  timeZone?: Zone;
}

/** Tidewell makes heat pumps, and is about to launch one called Firecrest. */
export const SAMPLE_DOMAIN = 'tidewell.example';

const at = (mailbox: string): string => `${mailbox}@${SAMPLE_DOMAIN}`;

export const SAMPLE_CAST = {
  noor: { name: 'Noor Castellan', email: at('noor'), title: 'Programme Manager', manager: at('ingrid') },
  ingrid: { name: 'Ingrid Solberg', email: at('ingrid'), title: 'Director of Products' },
  oskar: { name: 'Oskar Brandt', email: at('oskar'), title: 'Project Coordinator', manager: at('noor') },
  wen: { name: 'Wen Jiang', email: at('wen'), title: 'Lead Engineer', manager: at('ingrid') },
  yasmin: { name: 'Yasmin Darwish', email: at('yasmin'), title: 'Product Marketing', manager: at('ingrid') },
  callum: { name: 'Callum Strachan', email: at('callum'), title: 'Head of Field Service' },
  teodor: { name: 'Teodor Vasile', email: at('teodor'), title: 'Finance Partner' },
  beatriz: { name: 'Beatriz Couto', email: at('beatriz'), title: 'Legal Counsel', timeZone: 'Europe/Lisbon' },
  hugh: { name: 'Hugh Pemberton', email: 'hugh.pemberton@ashgrove.example', title: 'Ashgrove Housing' },
  folake: { name: 'Folake Adeyemi', email: 'folake@meridianlabs.example', title: 'Meridian Test Labs' },
  maren: {
    name: 'Maren Voigt',
    email: 'm.voigt@voigt-formteile.example',
    title: 'Voigt Formteile',
    timeZone: 'Europe/Berlin',
  },
} satisfies Record<string, SamplePerson>;

export const SAMPLE_ROOMS = {
  kiln: { name: 'The Kiln', email: at('kiln'), building: 'Quay House', capacity: 4, features: ['whiteboard'] },
  hearth: { name: 'The Hearth', email: at('hearth'), building: 'Quay House', capacity: 6, features: ['screen'] },
  foundry: {
    name: 'The Foundry',
    email: at('foundry'),
    building: 'Works',
    capacity: 16,
    features: ['screen', 'video'],
  },
} satisfies Record<string, Room>;

/** Senders that are not people. */
export const SAMPLE_SERVICES = {
  purchasing: { name: 'Tidewell Purchasing', email: at('no-reply') },
  digest: { name: 'The Warm Front', email: 'newsletter@warmfront.example' },
  everyone: { name: 'All staff', email: at('all-staff') },
} satisfies Record<string, SamplePerson>;

/** Replace `timeZone` with the one that is given to `sampleMail`. */
export const SAMPLE_USER: Identity = {
  email: SAMPLE_CAST.noor.email,
  aliases: [],
  name: SAMPLE_CAST.noor.name,
  timeZone: 'UTC',
  locale: 'en-GB',
};
