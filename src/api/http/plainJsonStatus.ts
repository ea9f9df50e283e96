import type { ApolloServerPlugin } from '@apollo/server';

const DOCUMENT_ERRORS: unknown[] = ['GRAPHQL_PARSE_FAILED', 'GRAPHQL_VALIDATION_FAILED', 'BAD_USER_INPUT'];

/** GraphQL over HTTP asks for 200 on a bad document or variable, unless the client accepts its own media type. */
export const plainJsonStatus: ApolloServerPlugin = {
  requestDidStart: () =>
    Promise.resolve({
      willSendResponse({ request, response: { http }, errors }) {
        const acceptsOwnType = request.http?.headers
          .get('accept')
          ?.includes('application/graphql-response+json');
        if (!acceptsOwnType && DOCUMENT_ERRORS.includes(errors?.[0]?.extensions.code)) http.status = 200;
        return Promise.resolve();
      },
    }),
};
