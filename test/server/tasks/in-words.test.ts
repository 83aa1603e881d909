import { expect, test } from 'vitest';
import { ADA, CY, office } from '../../specialists/office.ts';

test('a rule can name a type as the pane does', async () => {
  const rules = 'If the type of the task is "promise", then set the description of the task to "Keep my word".';
  const o = await office({ people: { [ADA]: { rules } } });
  const { tasks } = await o.mail(ADA, 'Plan', 'I will send you the floor plan tomorrow.', { to: [CY] });
  expect(tasks).toMatchObject([{ type: 'commitment', description: 'Keep my word' }]);
});

test('what was assumed of a date goes when later mail changes the date', async () => {
  const o = await office();
  const asked = await o.mail(CY, 'Forecast', 'Please send the forecast by Friday.', { id: 'ask' });
  expect(asked.tasks[0].assumed).toContain('17:00, as no time was given');
  await o.wait('P1D');
  const chased = await o.mail(CY, 'RE: Forecast', 'Any update? Now needed by noon', { inReplyTo: 'ask' });
  expect(chased.tasks).toMatchObject([{ due: '2027-06-03T12:00:00+01:00', assumed: [] }]);
});
