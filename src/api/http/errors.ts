import { unwrapResolverError } from '@apollo/server/errors';
import type { ErrorRequestHandler } from 'express';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import { forUsers, UserError, type ErrorCode } from '../../errors';
import { LIMITS } from '../../limits';

export const HTTP_STATUS: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  UNAVAILABLE: 503,
};

function described(error: unknown) {
  const { message, code } = forUsers(error);
  return { message, extensions: { code } };
}

/** Gives a UserError its code, and keeps the inside of any other failure from the client. */
export function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  return cause instanceof GraphQLError ? formatted : { ...formatted, ...described(cause) };
}

/** Express marks a request body that it could not read with a status. */
function fromExpress(error: Error & { status?: number }): Error {
  if (error.status === 413) {
    return new UserError(
      `The request is past the limit of ${LIMITS.requestBytes} bytes. Send files to /uploads.`,
      'LIMIT_EXCEEDED',
    );
  }
  return error.status && error.status < 500
    ? new UserError(`The request can't be read: ${error.message}`)
    : error;
}

/** Answers a failure outside GraphQL in GraphQL's own shape. */
export const answerError: ErrorRequestHandler = (thrown: Error, request, response, next) => {
  if (response.headersSent) return next(thrown);
  if (request.socket?.destroyed) return;
  const error = fromExpress(thrown);
  response
    .status(error instanceof UserError ? HTTP_STATUS[error.code] : 500)
    .json({ errors: [described(error)] });
};
