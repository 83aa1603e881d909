import { expect, test } from 'vitest';
import { setGrants } from '../../../server/access/review.ts';
import { rightsIn } from '../../../server/access/security-manager.ts';
import { submit } from '../../../server/actions/gate.ts';
import { tell } from '../../../server/dialog/dialog.ts';
import { takeIn } from '../../../server/intake/intake.ts';
import { byRadar } from '../../../server/space.ts';
import { connect } from '../entra/connect.ts';
import { proposal, readMail } from '../harness.ts';

const [SECRET, TITLE] = ['zebrafinch', 'quokkaplan'];

/** A value that fits a JSON Schema, with `id` for any text, so that a request gets past validation to its handler. */
function sample(schema, id) {
  const [option] = schema.anyOf ?? schema.oneOf ?? [];
  if (option) return sample(option, id);
  if ('const' in schema || schema.enum) return schema.const ?? schema.enum[0];
  const required = (schema.required ?? []).map((name) => [name, sample(schema.properties[name], id)]);
  const number = Math.max(schema.minimum ?? 1, 1);
  const text = schema.format === 'date-time' ? '2027-03-09T14:00:00.000Z' : id;
  const values = {
    object: Object.fromEntries(required),
    array: [],
    integer: number,
    number,
    boolean: false,
    null: null,
  };
  return schema.type in values ? values[schema.type] : text;
}

/** Maya has mail, tasks, a question, a plan and a notice. Sam is her delegate, Helen a colleague and Arun an admin. */
async function organisation() {
  const server = await connect();
  const { h, entra, addUser, signIn, userOf } = server;
  const people = ['maya', 'sam', 'helen', 'arun'].map((name) => addUser({ email: `${name}@corp.example`, name }));
  for (const person of people) await signIn(person);
  const [maya, sam, helen, arun] = people;
  const space = h.radar.space((await userOf(maya)).id);
  const proposals = [0.7, 0.99].map((confidence) => proposal({ confidence, description: TITLE, evidence: [SECRET] }));
  await space.write(async (tx) => {
    await takeIn(tx, readMail({ subject: SECRET, text: SECRET, proposals }), false);
    await tell(tx, SECRET, null, byRadar());
    const actions = [{ do: 'send', mail: { to: ['bo@corp.example'], subject: SECRET, text: SECRET } }];
    await submit(tx, { taskId: null, specialist: null, key: 'note', actions }, byRadar());
  });
  await setGrants(space, [{ who: { person: sam.email }, may: ['confirm'] }]);
  await rightsIn(space, await userOf(sam)); // A first look asks the directory, which adds to Maya's knowledge.
  await h.radar.runner.settle();

  const { paths } = (await server.call('GET /openapi.json')).body;
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      route: `${method.toUpperCase()} ${path}`,
    })),
  );
  const { audit, users, ...tables } = await space.read.holdings.all();
  const ids = [space.userId, ...Object.values(tables).flatMap((rows) => rows.flatMap(({ id }) => id ?? []))];

  /** Of an endless stream, it reads the first event. */
  async function request(target, body, authorization) {
    const [method, path] = target.split(' ');
    const headers = { authorization, 'content-type': 'application/json' };
    const reply = await fetch(`${server.origin}/api/v1${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    let text = '';
    for await (const part of reply.body.pipeThrough(new TextDecoderStream())) {
      text += part;
      if (reply.headers.get('content-type') === 'text/event-stream') break;
    }
    return { status: reply.status, text };
  }

  /** Calls each operation with each id of Maya's, wherever an id could go. */
  async function walk(authorization, chosen = operations) {
    const replies = [];
    for (const { route, parameters = [], requestBody } of chosen) {
      const schema = requestBody?.content['application/json'].schema;
      const inQuery = parameters.filter((one) => one.in === 'query' && (one.required || /id$|user/i.test(one.name)));
      const requests = ids.map((id) => {
        const query = new URLSearchParams(inQuery.map((one) => [one.name, sample(one.schema, id)]));
        return JSON.stringify([
          `${route.replace('{id}', encodeURIComponent(id))}?${query}`,
          schema && sample(schema, id),
        ]);
      });
      for (const [target, body] of [...new Set(requests)].map((one) => JSON.parse(one))) {
        replies.push({ route, ...(await request(target, body, authorization)) });
      }
    }
    return replies;
  }
  const as = async (person, claims) => `Bearer ${await entra.apiToken(person, claims)}`;
  return {
    operations,
    walk,
    held: async () => Object.entries(await space.read.holdings.all()).filter(([table]) => table !== 'audit'),
    tokens: {
      maya: await as(maya),
      sam: await as(sam),
      helen: await as(helen),
      arun: await as(arun, { roles: ['Radar.Admin'] }),
    },
  };
}

const routesWhere = (replies, holds) => [...new Set(replies.filter(holds).map(({ route }) => route))];
const showing = (replies, marker) => routesWhere(replies, ({ text }) => text.includes(marker));
const forAdmins = ({ route }) => route.includes(' /admin/');

test("no route shows or changes a user's data for a stranger, a colleague, a delegate or an admin", async () => {
  const { operations, walk, held, tokens } = await organisation();
  const guarded = operations.filter(({ security }) => !security);
  const before = await held();

  expect(routesWhere(await walk('', guarded), ({ status }) => status !== 401)).toEqual([]);
  const open = await walk(
    '',
    operations.filter(({ security }) => security),
  );
  const [colleague, delegate] = [await walk(tokens.helen), await walk(tokens.sam)];
  const adminAsUser = await walk(
    tokens.arun,
    operations.filter((one) => !forAdmins(one)),
  );
  expect(await held()).toEqual(before);
  const admin = await walk(tokens.arun, operations.filter(forAdmins));

  const everyone = [...open, ...colleague, ...delegate, ...adminAsUser, ...admin];
  expect(showing(everyone, SECRET)).toEqual([]);
  expect(showing([...open, ...colleague, ...adminAsUser, ...admin], TITLE)).toEqual([]);
  expect(showing(delegate, TITLE)).toEqual(['GET /shared/{id}/tasks']);
  expect(routesWhere([...colleague, ...delegate].filter(forAdmins), ({ status }) => status !== 403)).toEqual([]);
  expect(routesWhere(admin, ({ status }) => status === 403 || status === 401)).toEqual([]);
  expect(routesWhere(everyone, ({ status }) => status === 500)).toEqual([]);

  // The walk does reach the data, for the one who may see it.
  const own = await walk(
    tokens.maya,
    operations.filter(({ route }) => route.startsWith('GET')),
  );
  expect(showing(own, SECRET)).toEqual(
    expect.arrayContaining(['GET /messages/{id}', 'GET /tasks/{id}', 'GET /plans/{id}', 'GET /notices', 'GET /export']),
  );
}, 180_000);
