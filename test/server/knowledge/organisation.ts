import { LocalOrganisation } from '../../../connectors/local/organisation.ts';
import { PortFailure } from '../../../core/ports/failure.ts';
import { lookForChanges } from '../../../server/attend.ts';
import { knowledgeOf } from '../../../server/knowledge/knowledge.ts';
import { listKnowledge } from '../../../server/knowledge/listing.ts';
import { World } from '../../../server/knowledge/world.ts';
import { ME, openRadar, START } from '../harness.ts';

export const at = (name) => `${name}@corp.example`;

const cast = () => ({
  domains: ['corp.example'],
  people: [
    { email: ME.email, name: ME.name, manager: at('melinda'), office: 'North 2.14' },
    { email: at('melinda'), name: 'Melinda Cho', manager: at('greta'), timeZone: 'America/Chicago' },
    { email: at('greta'), name: 'Greta Lind', manager: at('hal') },
    { email: at('hal'), name: 'Hal Okoro' },
    { email: at('bo'), name: 'Bo Tran', manager: at('melinda'), timeZone: 'Asia/Tokyo' },
    { email: at('rhale'), name: 'Robert Hale' },
    { email: at('csoto'), name: 'Chris Soto' },
    { email: at('cwebb'), name: 'Webb, Chris' },
  ],
  rooms: [
    { email: at('oak'), name: 'Oak', building: 'North', capacity: 8, features: ['screen'] },
    { email: at('yew'), name: 'Yew', building: 'South', capacity: 4 },
  ],
});

/** Ada's Radar in a small company, whose directory counts its calls and can be taken down. */
export async function openCompany(options = {}, { down = false } = {}) {
  const company = new LocalOrganisation(cast(), () => START);
  const directory = { calls: 0, down };
  const watched = (port) =>
    Object.fromEntries(
      Object.entries(port).map(([name, call]) => [
        name,
        async (...args) => {
          directory.calls += 1;
          if (directory.down) throw new PortFailure('unavailable', 'The directory is busy.');
          return call(...args);
        },
      ]),
    );
  const connect = () => {
    const { domains, readMail, ...ports } = company.connectorFor(ME.email);
    return { domains, readMail, directory: watched(ports.directory), rooms: watched(ports.rooms) };
  };
  const h = await openRadar({ connect, specialists: [], ...options });
  await h.write(lookForChanges);
  const knowledge = knowledgeOf(h.space);
  const subjects = async (search) => listKnowledge(await World.of(h.space), search);
  return {
    h,
    company,
    directory,
    knowledge,
    subjects,
    entry: (name) => company.cast.people.find(({ email }) => email === at(name)),
    find: async (words) => (await knowledge.find(words)).map((people) => people.map(({ email }) => email)),
    fact: async (about, property) =>
      (await subjects())
        .flatMap((subject) => (subject.about === about ? subject.facts : []))
        .find((fact) => fact.property === property && !fact.overruled),
    notices: async () => (await h.read.notices.list()).map(({ text }) => text),
  };
}

export const saying = (text) => [{ text, acts: {}, times: [] }];
export const fromMe = (to) => ({ folder: 'sent', from: { email: ME.email, name: ME.name }, to: [to] });
