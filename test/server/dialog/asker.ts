import { z } from 'zod';
import { later } from '../../../core/time/instant.ts';
import { START } from '../harness.ts';

/** A specialist that starts each request with the effects in its contents. */
export const asker = {
  name: 'asker',
  taskTypes: ['request'],
  contents: z.object({ effects: z.array(z.any()).default([]) }),
  recipe: [],
  run: async ({ contents }, { kind }) => ({ effects: kind === 'started' ? contents.effects : [] }),
};

export const asking = (text = 'Which room?') => ({
  effects: [{ kind: 'ask', key: 'which', text, choices: [{ id: 'oak', label: 'Oak' }] }],
});

export const telling = (text, urgent = false) => ({ effects: [{ kind: 'tell', text, urgent }] });

export const entry = (from, until, fields = {}) => ({
  id: `entry-${from}`,
  uid: `entry-${from}`,
  subject: 'Budget review',
  start: later(START, from),
  end: later(START, until),
  organizer: 'bo@corp.example',
  attendees: ['ada@corp.example'],
  room: null,
  showAs: 'busy',
  status: 'confirmed',
  private: false,
  allDay: false,
  recurring: false,
  ...fields,
});
