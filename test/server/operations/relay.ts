import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Stands between Radar and the tests' PostgreSQL, so that a test can take the database away from its own server alone. */
export async function relayTo(location) {
  const url = new URL(location.url);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  let open = true;
  const server = createServer((near) => {
    if (!open) return near.destroy();
    const far = connect(target);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  url.host = `127.0.0.1:${server.address().port}`;
  return {
    location: { ...location, url: url.href },
    cut() {
      open = false;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      open = true;
    },
  };
}
