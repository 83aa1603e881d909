import type { RequestHandler } from 'express';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { elapsed, type Instant } from '../../core/time/instant.ts';
import { LAST_READ } from '../intake/intake.ts';
import { MAIL_PROBLEM } from '../intake/problem.ts';
import type { Radar } from '../radar.ts';

const BUCKETS = [0.005, 0.01, 0.03, 0.075, 0.15, 0.5, 1, 2.5, 10, 60];

export interface Metrics {
  /** Times every request that passes through it. */
  timing: RequestHandler;
  scrape: RequestHandler;
}

/** What this process has done since it started. Every label is a name from Radar's code, never a user's or a caller's. */
function countWork(radar: Radar, registers: Registry[]): void {
  const mail = new Counter({ name: 'radar_mail_read_total', help: 'Messages read', labelNames: ['status'], registers });
  const actions = new Counter({
    name: 'radar_actions_total',
    help: 'Actions tried in a mailbox, calendar or register',
    labelNames: ['action', 'outcome'],
    registers,
  });
  const jobs = new Histogram({
    name: 'radar_job_seconds',
    help: 'Time to do a job',
    labelNames: ['kind', 'outcome'],
    buckets: BUCKETS,
    registers,
  });
  radar.runner.jobs.on('done', ({ kind, outcome, seconds }) => jobs.observe({ kind, outcome }, seconds));
  radar.recorded.on('event', ({ type, details }) => {
    if (type === 'mail.read') mail.inc({ status: String(details.status) });
    if (type === 'action.done' || type === 'action.failed')
      actions.inc({ action: String(details.action), outcome: type.slice('action.'.length) });
  });
}

function timeRequests(registers: Registry[]): RequestHandler {
  const requests = new Histogram({
    name: 'radar_http_request_seconds',
    help: 'Time to answer a request',
    labelNames: ['route', 'status'],
    buckets: BUCKETS,
    registers,
  });
  const streams = new Gauge({ name: 'radar_change_streams', help: 'Open change streams', registers });
  return (request, response, next) => {
    const end = requests.startTimer();
    response.once('stream', () => {
      streams.inc();
      response.once('close', () => streams.dec());
    });
    response.once('close', () => {
      const route = request.route ? `${request.method} ${request.route.path}` : 'other';
      // 499 is the usual mark of a caller who did not wait for the answer.
      const status = response.headersSent ? response.statusCode : 499;
      if (route !== 'GET /changes' || status !== 200) end({ route, status });
    });
    next();
  };
}

/** What the database holds now, and so the same from every process. */
async function standing({ store: { vitals }, clock }: Radar): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `radar_${name}`, help, labelNames, registers: [registry] });
  const now = clock();
  const age = (since: Instant | null): number => (since ? Math.max(0, elapsed(since, now) / 1000) : 0);

  const found =
    (await vitals.answers()) &&
    (await Promise.all([vitals.queue(now), vitals.mailboxes(LAST_READ, MAIL_PROBLEM)]).catch(() => false as const));
  gauge('database_up', 'Whether the database answers').set(Number(Boolean(found)));
  // The rest is then unknown, and a zero would say that all is well.
  if (!found) return registry;

  const [queue, mailboxes] = found;
  const due = gauge('work_due', 'Jobs that are due and not yet done', ['lane']);
  const waited = gauge('work_oldest_due_seconds', 'How long the oldest of them has been due', ['lane']);
  for (const { lane, due: count, oldest } of queue.lanes) {
    due.set({ lane }, count);
    waited.set({ lane }, age(oldest));
  }
  gauge('work_retrying', 'Jobs that have failed and will be tried again').set(queue.retrying);
  gauge('work_parked', 'Jobs that Radar has given up on').set(queue.parked);
  gauge('mailboxes', 'Mailboxes that Radar keeps reading').set(mailboxes.watched);
  gauge('mailboxes_failing', 'Those whose last reading failed').set(mailboxes.failing);
  gauge('mailbox_stalest_seconds', 'The longest that any of them has gone unread').set(age(mailboxes.stalest));
  return registry;
}

export function measure(radar: Radar): Metrics {
  const own = new Registry();
  collectDefaultMetrics({ register: own });
  countWork(radar, [own]);
  return {
    timing: timeRequests([own]),
    scrape: async (_, response) => {
      const all = Registry.merge([own, await standing(radar)]);
      response.type(all.contentType).send(await all.metrics());
    },
  };
}
