/** A failure that the caller can put right. Its message names the cause and is safe to show. */
export class Refusal extends Error {
  readonly code: 'invalid' | 'unauthorised' | 'forbidden' | 'not-found' | 'conflict' | 'too-many' | 'unavailable';

  constructor(code: Refusal['code'], message: string) {
    super(message);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
