import { expect, onTestFinished, test } from 'vitest';
import { createApi, sender } from '../../../addin/api/client.ts';
import { startConnected } from '../../../testing/index.ts';
import { addressIn } from '../../../testing/stand-in/graph/letter.ts';
import { radar as command } from '../cli/radar.ts';
import { EXAMPLE } from './workshop.ts';

const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 500 });

test('the example is installed into a running server, is killed in the middle of a task, and finishes it', async () => {
  const radar = await startConnected();
  onTestFinished(radar.close);
  const ada = radar.addUser({ email: 'ada@corp.example', name: 'Ada Quill' });
  const api = createApi(sender(radar.url, () => radar.entra.apiToken(ada)));
  const plugin = (...args) => command('plugin', ...args, '--data', radar.data, '--json');
  const health = () => plugin('list').then(({ lines, stderr }) => lines[0]?.health ?? expect.unreachable(stderr));
  const task = async () => (await api('GET /tasks', { query: { show: 'all' } })).tasks[0];
  const question = async () => (await api('GET /questions', {})).questions[0];
  const say = async (choice) => api('POST /questions/:id/answer', { id: (await question()).id, body: { choice } });
  await api('PUT /settings', { body: { threshold: 'always' } });

  await expect(api('POST /admin/plug-ins', { body: { source: EXAMPLE, grant: [] } })).rejects.toMatchObject({
    status: 403,
  });
  expect(await plugin('add', EXAMPLE)).toMatchObject({ status: 1, stderr: expect.stringContaining('Send mail') });
  const [{ name, capabilities }] = (await plugin('add', EXAMPLE, '--yes')).lines;
  await eventually(health).toMatchObject({ state: 'running' });
  const settings = { limit: 500, finance: 'finance@corp.example' };
  await api('PUT /specialists/:id', { id: name, body: { on: true, agreed: capabilities, settings } });

  const text = 'Could you approve my expenses for the Denver trip? They come to $1,240.50.';
  ada.mailbox.receive({ from: 'Bo Tran <bo@corp.example>', subject: 'Denver trip', text });
  await eventually(task).toMatchObject({ type: 'expense-approval', state: 'CREATED' });
  await say('yes');
  await eventually(question).toMatchObject({ text: 'Approve $1,240.50? That is above your limit of $500.00.' });

  // Frozen first, so that it dies with the turn for this answer in hand.
  const { pid } = await health();
  process.kill(pid, 'SIGSTOP');
  await say('approved').finally(() => process.kill(pid, 'SIGKILL'));
  await eventually(question).toMatchObject({ kind: 'approve-action' });
  await say((await question()).choices[0].id);

  await eventually(task).toMatchObject({ state: 'COMPLETED', progress: 'You approved it' });
  const sent = ada.mailbox.in('sentitems').map(({ message }) => [message.toRecipients, message.ccRecipients].flat());
  expect(sent.map((recipients) => recipients.map(addressIn))).toEqual([['bo@corp.example', 'finance@corp.example']]);
  expect(await health()).toMatchObject({ state: 'running', restarts: 1 });
  expect(radar.log()).not.toContain('Denver');
}, 240_000);
