import { z } from 'radar-assistant';

// A field with a title is drawn: the first two in the user's first-use form, the rest on the task's card.

export const TYPE = 'expense-approval';

const currency = z.enum(['USD', 'EUR', 'GBP']);

export const settings = z.object({
  limit: z.number().min(0).meta({ title: 'Your approval limit', description: 'You are warned of a claim above it.' }),
  currency: currency.default('USD').meta({ title: 'Its currency' }),
  finance: z.email().optional().meta({ title: 'Copy approvals to', description: 'Such as your finance team.' }),
});
/** @typedef {z.infer<typeof settings>} Settings */

export const claim = z.object({
  amount: z.number().min(0.01).meta({ title: 'Amount' }),
  currency: currency.meta({ title: 'Currency' }),
  costCentre: z.string().max(40).optional().meta({ title: 'Cost centre' }),
  decision: z.enum(['approved', 'declined']).optional().meta({ title: 'Decision', readOnly: true }),
});
/** @typedef {z.infer<typeof claim>} Claim */

/** @type {(claim: Pick<Claim, 'amount' | 'currency'>) => string} */
export const inWords = ({ amount, currency }) => amount.toLocaleString('en', { style: 'currency', currency });
