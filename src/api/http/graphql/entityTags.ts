import { hash } from 'node:crypto';
import type { ApolloServerPlugin } from '@apollo/server';
import type { Context } from '../../context';

/** Tags the answer to a GET by its content, its kind of caller and the revisions behind it. Express then answers 304 to a client that has it. */
export const entityTags: ApolloServerPlugin<Context> = {
  requestDidStart({ request }) {
    if (request.http?.method !== 'GET') return Promise.resolve();
    return Promise.resolve({
      willSendResponse({ response: { body, http }, contextValue }) {
        const data = body.kind === 'single' && !body.singleResult.errors && body.singleResult.data;
        http.headers.set('cache-control', data ? 'private, no-cache' : 'no-store');
        if (data)
          http.headers.set(
            'etag',
            `W/"${hash('sha1', JSON.stringify([contextValue.caller, [...contextValue.revisionsRead], data]), 'base64url')}"`,
          );
        return Promise.resolve();
      },
    });
  },
};
