import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { generate } from 'selfsigned';
import { freePort, ordinaryUser } from './throw-away.js';

const PASSWORD = 'correct-horse-stäple';

/**
 * Any name logs in with the one password, and has a mailbox of its own. The special folders have names that nothing
 * could guess. A name that starts with `plain` is offered no extensions, not even IDLE.
 * @param {string} folder
 * @param {{ port: number, tlsPort: number, user: string, group: string }} settings
 */
const configuration = (folder, { port, tlsPort, user, group }) => `
base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <${folder}/cert.pem
ssl_key = <${folder}/key.pem
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
first_valid_uid = 1
auth_failure_delay = 0
mail_location = maildir:~
mail_fsync = never
mailbox_idle_check_interval = 1s
passdb {
  driver = static
  args = password=${PASSWORD}
}
userdb {
  driver = passwd-file
  args = username_format=%5u ${folder}/plain-users
  override_fields = uid=${user} gid=${group} home=${folder}/mail/%u
}
userdb {
  driver = static
  args = uid=${user} gid=${group} home=${folder}/mail/%u
}
namespace inbox {
  inbox = yes
${Object.entries({ Sent: 'Gone out', Drafts: 'Unfinished', Junk: 'Unasked', Trash: 'Thrown away' })
  .map(([use, name]) => `  mailbox "${name}" {\n    special_use = \\${use}\n    auto = create\n  }`)
  .join('\n')}
  mailbox Everything {
    special_use = \\All
  }
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  service_count = 0
  inet_listener imap {
    port = ${port}
  }
  inet_listener imaps {
    port = ${tlsPort}
  }
}
`;

/** @type {(port: number) => Promise<boolean>} */
function answers(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'data', { signal: AbortSignal.timeout(2000) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/**
 * Starts a throw-away Dovecot on loopback, if one is installed. `server.json` in its folder says how to reach it.
 * @returns {Promise<{ folder: string, stop(): Promise<void> } | undefined>}
 */
export async function startDovecot() {
  const programs = ['/usr/sbin', ...(process.env.PATH ?? '').split(delimiter)].map((path) => join(path, 'dovecot'));
  const program = programs.find(existsSync);
  if (!program) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'radar-dovecot-'));
  const owner = ordinaryUser();
  const [user = '', group = ''] = ['-un', '-gn'].map((flag) => String(execFileSync('id', [flag], { ...owner })).trim());
  const ports = { port: await freePort(), tlsPort: await freePort() };
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Radar tests' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [
      { name: 'basicConstraints', cA: true },
      { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
    ],
  });
  const files = {
    'cert.pem': cert,
    'key.pem': key,
    'plain-users': 'plain:::::::userdb_imap_capability=IMAP4rev1\n',
    'dovecot.conf': configuration(folder, { ...ports, user, group }),
    'server.json': JSON.stringify({ ...ports, password: PASSWORD }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  if (owner) for (const name of ['.', ...readdirSync(folder)]) chownSync(join(folder, name), owner.uid, owner.gid);

  const server = spawn(program, ['-F', '-c', join(folder, 'dovecot.conf')], {
    ...owner,
    cwd: folder,
    stdio: 'inherit',
  });
  const ended = once(server, 'exit');
  const stop = async () => {
    server.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  for (let tries = 0; tries < 50 && server.exitCode === null; tries += 1) {
    if (await answers(ports.port)) return { folder, stop };
    await sleep(100);
  }
  const log = existsSync(join(folder, 'log')) ? readFileSync(join(folder, 'log'), 'utf8') : '';
  await stop();
  throw new Error(`Dovecot would not start.\n${log}`);
}
