import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { createApi } from '../../../addin/api/client.ts';
import { spawnRadar } from '../../server/cli/radar.ts';

/** The built `radar outlook`, on a throw-away data folder. */
export async function startJustMe(framer: string) {
  const data = await mkdtemp(join(tmpdir(), 'radar-just-me-'));
  const server = spawnRadar(['outlook', '--json', '--port', '0', '--data', data, '--frame-ancestors', framer]);
  const complaints = text(server.stderr);
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  async function nextLine() {
    const { value, done } = await lines.next();
    if (done) throw new Error(`Radar stopped: ${await complaints}`);
    return JSON.parse(value);
  }
  const { url, certificate } = await nextLine();
  await nextLine();
  const ca = await readFile(certificate);

  /** It trusts nothing but the certificate that Radar told the user to trust. */
  async function send(path, { method, body, headers } = {}, token = '') {
    const options = { method, ca, agent: false, headers: { ...headers, authorization: `Bearer ${token}` } };
    const [response] = await once(request(`${url}/api/v1${path}`, options).end(body), 'response');
    const reply = await text(response);
    if (response.statusCode >= 400) throw new Error(reply);
    return new Response(reply);
  }

  async function newCode(): Promise<string> {
    server.stdin.write('\n');
    return (await nextLine()).code;
  }

  return {
    url,
    newCode,
    /** Pairs a mailbox of its own, in which every task waits to be confirmed. */
    async mailbox(email: string) {
      const body = JSON.stringify({ code: await newCode(), profile: { email, name: 'Maya Okafor' } });
      const headers = { 'content-type': 'application/json' };
      const { token } = await (await send('/pair', { method: 'POST', body, headers })).json();
      const api = createApi((path, init) => send(path, init, token));
      await api('PUT /settings', { body: { threshold: 'always' } });
      return api;
    },
    async close() {
      if (server.kill()) await once(server, 'exit');
      await rm(data, { recursive: true, force: true });
    },
  };
}
