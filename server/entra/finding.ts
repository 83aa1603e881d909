import { EntraFailure } from './failures.ts';

/** The result of one check. One that could not be made is a warning, never `ok`. */
export interface Finding {
  level: 'ok' | 'warning' | 'problem';
  text: string;
}

export const ok = (text: string): Finding => ({ level: 'ok', text });
export const warning = (text: string): Finding => ({ level: 'warning', text });
export const problem = (text: string): Finding => ({ level: 'problem', text });

/** The result, or the way in which Microsoft failed to give it. */
export const attempt = <Result>(request: Promise<Result>): Promise<Result | EntraFailure> =>
  request.catch((error) => {
    if (error instanceof EntraFailure) return error;
    throw error;
  });
