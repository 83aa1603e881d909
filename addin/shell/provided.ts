import { type Context, use } from 'react';

/** The value of a context that `mount` always provides. */
export function useProvided<Value>(context: Context<Value | null>): Value {
  const value = use(context);
  if (value === null) throw new Error('This component must be shown through mount().');
  return value;
}
