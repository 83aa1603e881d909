import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startTenant } from '../../../testing/stand-in/connected.ts';
import { radar, spawnRadar } from '../cli/radar.ts';
import { DATABASES, emptyLocation, scratchFolder } from '../harness.ts';

async function serve(role, env) {
  const server = spawnRadar(['serve', '--json', '--role', role], env);
  onTestFinished(async () => void (server.kill() && (await once(server, 'exit'))));
  await once(createInterface(server.stdout), 'line');
  return `https://localhost:${env.RADAR_PORT}`;
}

test.each(DATABASES.slice(1))(
  'on %s, a pane on a web server hears of the task that a worker made',
  async (database) => {
    const [tenant, other] = [await startTenant(), await startTenant()];
    onTestFinished(() => Promise.all([tenant.close(), other.close()]));
    const { url, schema } = await emptyLocation(database);
    const env = { ...tenant.env, DATABASE_URL: `${url}?options=-c%20search_path%3D${schema}` };
    const ada = tenant.addUser({ email: 'ada@corp.example', name: 'Ada Quill' });
    const [web, worker] = await Promise.all([
      serve('web', env),
      serve('worker', { ...env, RADAR_PORT: other.env.RADAR_PORT }),
    ]);
    const headers = { authorization: `Bearer ${await tenant.entra.apiToken(ada)}` };
    expect((await fetch(`${worker}/readyz`)).status).toBe(200);
    expect((await fetch(`${worker}/api/v1/tasks`, { headers })).status).toBe(404);

    const changes = Readable.fromWeb((await fetch(`${web}/api/v1/changes`, { headers })).body);
    onTestFinished(() => void changes.destroy());
    let listed = [];
    changes.on('error', () => {});
    changes.on('data', async (chunk) => {
      if (!String(chunk).includes('data:')) return;
      const reply = await fetch(`${web}/api/v1/tasks`, { headers }).catch(() => null);
      listed = (await reply?.json())?.tasks ?? listed;
    });
    ada.mailbox.receive({
      from: 'Bo Tran <bo@corp.example>',
      subject: 'Plan',
      text: 'Could you send me the floor plan?',
    });
    await vi.waitFor(() => expect(listed).toMatchObject([{ type: 'request', originator: 'bo@corp.example' }]), 50_000);
  },
);

test('a role is refused on SQLite', async () => {
  const { status, stderr } = await radar('serve', '--role', 'web', '--port', '0', '--data', scratchFolder());
  expect([status, stderr]).toEqual([2, expect.stringContaining('needs PostgreSQL')]);
});
