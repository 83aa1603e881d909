import { z } from 'zod';
import { PortFailure } from '../../core/ports/failure.ts';

export class GraphFailure extends PortFailure {
  constructor(
    kind: PortFailure['kind'],
    message: string,
    readonly status = 0,
    readonly code = '',
    retryAfter?: number,
  ) {
    super(kind, message, retryAfter);
  }
}

/** Graph's own message can quote mail, so only its code is kept. */
const errorReply = z.object({ error: z.object({ code: z.string().regex(/^[\w.-]{1,80}$/) }) });

/** A fault of one message, which Exchange reports as its own. */
const LASTING = /^Error(?:MimeContentConversionFailed|CorruptData)$/;

export const noAnswer = (safe: boolean): GraphFailure =>
  new GraphFailure(safe ? 'unavailable' : 'unknown', 'Microsoft 365 did not answer.');

export async function failureOf(response: Response, safe: boolean): Promise<GraphFailure> {
  const { status, headers } = response;
  const code = errorReply.safeParse(await response.json().catch(() => null)).data?.error.code ?? '';
  const seconds = Number.parseFloat(headers.get('retry-after') ?? '');
  const failure = (kind: PortFailure['kind'], message: string): GraphFailure =>
    new GraphFailure(kind, message, status, code, seconds >= 0 ? Math.ceil(seconds * 1000) : undefined);

  if (status === 401) return failure('sign-in', 'Microsoft 365 no longer accepts the sign-in.');
  if (status === 403) return failure('sign-in', 'Microsoft 365 denied access. Radar may need consent again.');
  if (status === 429) return failure('unavailable', 'Microsoft 365 has asked Radar to slow down.');
  if (status === 412) return failure('unavailable', 'It was changed in Outlook at the same moment.');
  if ((status >= 500 || status === 408) && !LASTING.test(code)) {
    return failure(safe ? 'unavailable' : 'unknown', `Microsoft 365 has a fault (${status}).`);
  }
  return failure('rejected', `Microsoft 365 refused the request (${code || status}).`);
}

/** Graph broke or fell silent, as against asking for patience or refusing. */
export const isServerFault = (error: unknown): error is GraphFailure =>
  error instanceof GraphFailure &&
  error.kind === 'unavailable' &&
  error.status !== 429 &&
  error.retryAfter === undefined;

/** For `catch`: gives null for a thing that is not there. A mailbox that is not there stays a failure. */
export function orMissing(error: unknown): null {
  if (!(error instanceof GraphFailure) || error.code.startsWith('Mailbox')) throw error;
  if (error.status === 404 || error.code.startsWith('ErrorInvalidId')) return null;
  throw error;
}

/** For `catch`: gives null when a delta link has expired, and the reading has to start again. */
export function orExpired(error: unknown): null {
  if (error instanceof GraphFailure && (error.status === 410 || /syncState|resync/i.test(error.code))) return null;
  throw error;
}
