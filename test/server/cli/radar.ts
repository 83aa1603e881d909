import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const BINARY = fileURLToPath(new URL('../../../dist/server/cli/main.js', import.meta.url));

export const spawnRadar = (args, env = {}) =>
  spawn(process.execPath, [BINARY, ...args], { env: { ...process.env, ...env } });

/** Runs the built binary to its end. */
export async function radar(...args) {
  const child = spawnRadar(args);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const lines = args.includes('--json') ? stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : [])) : [];
  return { status, stdout, stderr, lines };
}

export function writeMail(
  folder,
  name,
  { from = 'bo@corp.example', to = 'ada@corp.example', subject = name, date = '2025-03-04T09:00:00Z', body },
) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  const headers = [
    `From: ${from}`,
    `To: ${to}`,
    `Subject: ${subject}`,
    `Date: ${new Date(date).toUTCString()}`,
    `Message-ID: <${name}@corp.example>`,
  ];
  writeFileSync(path, `${headers.join('\r\n')}\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n${body}\r\n`);
}
