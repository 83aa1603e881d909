import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { HOUR, later, MINUTE, systemClock } from '../core/time/instant.ts';
import { startPostgres } from '../scripts/postgres.js';
import { LAST_READ } from '../server/intake/intake.ts';
import { Store, type UserTables } from '../server/store/store.ts';
import { startTenant, type TestTenant } from '../testing/stand-in/connected.ts';
import type { Benchmark, Figure, Options } from './benchmark.ts';
import { copyMailbox, mailFiles, ownerFlags } from './mailbox.ts';
import { RADAR, type Runtime, runRadar, runtimes } from './radar-process.ts';
import { median } from './statistics.ts';

const EACH = 30;
const PROCESSES = 3;
const POLL_SECONDS = 300;
const GIVE_UP_AFTER = HOUR;

/** Gives every user a run of the real mailbox, as their own and from the last day. Users of one `set` get the same. */
function fillMailboxes(tenant: TestTenant, options: Options): Map<string, number> {
  const files = mailFiles(options);
  const mails = files.map((file) => readFileSync(file, 'latin1'));
  const sets = Math.max(1, Math.floor(files.length / EACH));
  const domain = options.me.split('@')[1];
  const now = systemClock();
  const setOf = new Map<string, number>();
  for (let number = 0; number < options.mailboxes; number++) {
    const email = options.me.replace(/@.*/, `${number}@${domain}`);
    const user = tenant.addUser({ email, name: options.me.replace(/@.*/, '').replaceAll('.', ' ') });
    tenant.entra.group.members.push(user.id);
    setOf.set(email, number % sets);
    for (let index = 0; index < EACH; index++) {
      const which = (index * sets + (number % sets)) % files.length;
      const at = later(now, -HOUR - index * 30 * MINUTE);
      const mime = (mails[which] ?? '')
        .replaceAll(options.me, email)
        .replace(/^date:.*/im, `Date: ${new Date(at).toUTCString()}`);
      const folder = /sent/i.test(relative(options.mailbox, files[which] ?? '')) ? 'sentitems' : 'inbox';
      user.mailbox.receive({ mime, at }, folder);
    }
  }
  return setOf;
}

async function startServer(env: NodeJS.ProcessEnv, runtime: Runtime): Promise<ChildProcess> {
  const server = spawn(process.execPath, [RADAR, 'serve', '--port', '0'], {
    env: { ...process.env, ...env, NODE_PATH: runtime.nodePath },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [first] = await Promise.race([once(server.stdout, 'data'), once(server, 'close')]);
  if (!Buffer.isBuffer(first)) throw new Error('radar serve did not start.');
  return server;
}

const stopAll = (servers: ChildProcess[]): Promise<unknown> =>
  Promise.all(servers.map((server) => !server.killed && server.kill() && once(server, 'close')));

async function* judge(store: Store, setOf: Map<string, number>): AsyncIterable<Figure> {
  const found = { mail: 0, read: 0, tasks: 0, troubled: 0, odd: 0 };
  const usual = new Map<number | undefined, string>();
  for (const { id, email } of await store.users.all()) {
    if (!setOf.has(email)) continue;
    const { mail, tasks, events, work } = store.read(id);
    const made = await tasks.list({ show: 'all' });
    const outcome = JSON.stringify(
      made.map(({ type, state, evidence }) => [type, state, evidence].join().replaceAll(email, '')).sort(),
    );
    if (!usual.has(setOf.get(email))) usual.set(setOf.get(email), outcome);
    found.odd += Number(usual.get(setOf.get(email)) !== outcome);
    found.mail += Number((await mail.count({})) === EACH) * EACH;
    found.read += (await events.ofType('mail.read')).length;
    found.tasks += made.length;
    found.troubled += (await work.parked()).length + (await work.backlog(systemClock())).retrying;
  }
  const all = setOf.size * EACH;
  const none = (name: string, count: number): Figure => ({
    name,
    value: `${count}`,
    target: { text: 'none', met: count === 0 },
  });
  yield {
    name: 'messages stored, and times read',
    value: `${found.mail} and ${found.read}`,
    target: { text: `${all}`, met: found.mail === all && found.read === all },
  };
  yield { name: 'tasks', value: `${found.tasks}` };
  yield none('users with the same mail and other tasks', found.odd);
  yield none('jobs failing or parked', found.troubled);
}

/** A round that is under way would end without the new mail. */
const isAtRest = async ({ memory, work }: UserTables): Promise<boolean> =>
  (await memory.get(LAST_READ)) !== null && ((await work.next(systemClock()))?.lane ?? 'backlog') === 'backlog';

const lookNow = (store: Store, id: string): Promise<void> =>
  store.write(id, ({ work }) => work.add({ key: 'sync', job: { kind: 'sync' }, lane: 'mail', runAt: systemClock() }));

async function untilNothingIsDue(store: Store): Promise<void> {
  while ((await store.agenda.due(systemClock())).length > 0) await sleep(100);
}

/** What polling costs, which goes on whether mail comes or not. */
async function quietRound(store: Store, tenant: TestTenant): Promise<Figure> {
  const users = await store.users.all();
  const [began, requests] = [performance.now(), tenant.graph.requests.length];
  for (const { id } of users) await lookNow(store, id);
  await untilNothingIsDue(store);
  const speed = users.length / ((performance.now() - began) / 1000);
  const each = (tenant.graph.requests.length - requests) / users.length;
  return { name: 'looks at quiet mailboxes', value: `${speed.toFixed(0)} a second, ${each.toFixed(1)} requests each` };
}

async function databaseBytes(url: string): Promise<number> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return Number((await client.query('select pg_database_size(current_database()) as size')).rows[0].size);
  } finally {
    await client.end();
  }
}

/** Seconds from a mail's arrival in a mailbox that is already read until Radar has it, less the wait for the next look. */
async function newMailDelay(
  store: Store,
  tenant: TestTenant,
  { id, email }: { id: string; email: string },
): Promise<number> {
  const before = await store.read(id).mail.count({});
  tenant.graph.mailboxOf(email)?.receive({ from: 'visitor@elsewhere.example', text: 'Could you send me the agenda?' });
  const began = performance.now();
  await lookNow(store, id);
  while ((await store.read(id).mail.count({})) === before) await sleep(100);
  return (performance.now() - began) / 1000;
}

export const benchmark: Benchmark = {
  about: `mailboxes of ${EACH} messages on PostgreSQL, through ${PROCESSES} processes of which one is killed`,
  async *run(options, scratch) {
    const [runtime] = runtimes(options);
    copyMailbox(options, 2, join(scratch, 'mail'));
    const extractSpeed = async (): Promise<number> => {
      const { lines, seconds } = await runRadar(['extract', join(scratch, 'mail'), ...ownerFlags(options)], runtime);
      return lines.length / seconds;
    };
    const before = await extractSpeed();

    const postgres = await startPostgres({ durable: true });
    if (!postgres) throw new Error('PostgreSQL is not installed.');
    const tenant = await startTenant();
    const store = await Store.open({ url: postgres.url });
    const servers: ChildProcess[] = [];
    try {
      const probe = tenant.addUser({ email: 'probe@corp.example', name: 'Probe' });
      tenant.entra.group.members.push(probe.id);
      const setOf = fillMailboxes(tenant, options);
      const all = setOf.size * EACH;
      const env = {
        ...tenant.env,
        DATABASE_URL: postgres.url,
        RADAR_GROUP_ID: tenant.entra.group.id,
        RADAR_POLL_SECONDS: `${POLL_SECONDS}`,
      };
      const began = performance.now();
      // The first takes on the duties that one does for all, and is the one that is killed.
      for (let count = 0; count < PROCESSES; count++) servers.push(await startServer(env, runtime));

      const delays: number[] = [];
      const fetched = (): number => tenant.graph.requests.filter((line) => line.endsWith('$value')).length;
      while (fetched() < all || (await store.agenda.due(systemClock())).some(({ line }) => line === 'backlog')) {
        if (performance.now() - began > GIVE_UP_AFTER) throw new Error('The mail was not read within an hour.');
        if (fetched() > all / 3 && !servers[0]?.killed) servers[0]?.kill('SIGKILL');
        const user = fetched() > (all * (delays.length + 1)) / 16 && (await store.users.byEmail(probe.email));
        if (user && (await isAtRest(store.read(user.id)))) delays.push(await newMailDelay(store, tenant, user));
        await sleep(1000);
      }
      await untilNothingIsDue(store);
      const seconds = (performance.now() - began) / 1000;
      const round = await quietRound(store, tenant);
      await stopAll(servers);
      // A shared machine's speed drifts over so long a run.
      const after = await extractSpeed();
      yield { name: 'radar extract, before and after', value: `${before.toFixed(1)} and ${after.toFixed(1)} a second` };
      const share = all / seconds / ((before + after) / 2);
      yield {
        name: `${setOf.size} mailboxes, ${all} messages`,
        value: `${seconds.toFixed(0)} s, ${(all / seconds).toFixed(1)} a second, ${share.toFixed(2)} of extract`,
        target: { text: 'half of extract', met: share >= 0.5 },
      };
      yield {
        name: 'new mail meanwhile, median and worst',
        value: `${median(delays).toFixed(1)} and ${Math.max(...delays).toFixed(1)} s`,
      };
      const stored = (await databaseBytes(postgres.url)) / all;
      yield { name: 'the database', value: `${(stored / 1000).toFixed(1)} kB a message` };
      yield round;
      yield* judge(store, setOf);
    } finally {
      await stopAll(servers);
      await store.close();
      await tenant.close();
      postgres.stop();
    }
  },
};
