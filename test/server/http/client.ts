import { onTestFinished } from 'vitest';
import { adminByInstallToken, byInstallToken } from '../../../server/http/install-token.ts';
import { listen } from '../../../server/http/server.ts';

export const TOKEN = 'test-token';

/** Serves a harness over real HTTP, and gives a way to call it. */
export async function serve(h, options = {}) {
  const authenticate = byInstallToken(TOKEN, async () => h.space.userId);
  const doors = options.authenticate ? {} : { authenticate, identifyAdmin: adminByInstallToken(TOKEN) };
  const { url, metricsUrl, close } = await listen(h.radar, { host: '127.0.0.1', port: 0, ...doors, ...options });
  onTestFinished(close);
  async function call(route, body, headers = {}) {
    const [method, path] = route.split(' ');
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }
  return { url, metricsUrl, call };
}
