import type { ApolloServerPlugin } from '@apollo/server';

const DOCUMENT_ERRORS: unknown[] = [
  'GRAPHQL_PARSE_FAILED',
  'GRAPHQL_VALIDATION_FAILED',
  'BAD_USER_INPUT',
  'LIMIT_EXCEEDED',
];

/** GraphQL over HTTP asks for 200 on a bad document or variable, unless the client accepts its own media type. */
export function statusOfBadDocument(accept?: string): number {
  return accept?.includes('application/graphql-response+json') ? 400 : 200;
}

export const plainJsonStatus: ApolloServerPlugin = {
  requestDidStart: () =>
    Promise.resolve({
      willSendResponse({ request, response: { http }, errors }) {
        if (DOCUMENT_ERRORS.includes(errors?.[0]?.extensions.code))
          http.status = statusOfBadDocument(request.http?.headers.get('accept'));
        return Promise.resolve();
      },
    }),
};
