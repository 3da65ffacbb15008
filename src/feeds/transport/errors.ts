import type { Failure, FeedProblem } from '../../core/fetch.js';

/** Carries a known problem through Node's socket callbacks, which take only errors. */
export class ProblemError extends Error {
  constructor(readonly problem: FeedProblem) {
    super(problem.code);
  }
}

export function failure(problem: FeedProblem): Failure {
  return { kind: 'failed', problem };
}

/** OpenSSL's verification results, and Node's own check of the name. */
const CERTIFICATE_CODE = /CERT|CRL|^UNABLE_TO_|^INVALID_(?:CA|PURPOSE)$|^PATH_LENGTH_EXCEEDED$|^HOSTNAME_MISMATCH$/;

export function errorCode(error: unknown): string {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : 'UNKNOWN';
}

/** The problem behind an error that came before any answer. */
export function connectionProblem(error: unknown, host: string): FeedProblem {
  if (error instanceof ProblemError) return error.problem;
  const reason = errorCode(error);
  return { code: CERTIFICATE_CODE.test(reason) ? 'certificate' : 'connection', host, reason };
}
