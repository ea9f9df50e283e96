import { log } from './log';

export type ErrorCode =
  | 'BAD_USER_INPUT'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'LIMIT_EXCEEDED'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'UNAVAILABLE';

/** A failure whose message is written for the user: what went wrong, with their numbers, and what to do. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly code: ErrorCode = 'BAD_USER_INPUT',
  ) {
    super(message);
  }
}

/** What a user may be told. Anything that is not a UserError goes to the log instead. */
export function publicMessage(error: unknown): string {
  if (error instanceof UserError) return error.message;
  log.error({ err: error }, 'Unexpected fault');
  return 'Something went wrong inside Citeloom. The server log has the details.';
}
