import { IncomingMessage, type Server } from 'node:http';
import { attempt } from 'es-toolkit';
import type { GraphQLError } from 'graphql';
import { useServer } from 'graphql-ws/use/ws';
import { WebSocketServer } from 'ws';
import { LIMITS } from '../../limits';
import type { Settings } from '../../settings';
import type { SharedContext } from '../context';
import { schema } from '../schema';
import { checkCaller, hasToken } from './access';
import { formatError } from './errors';

/** Node gives every request with an Upgrade header to the WebSocket server, also those of clients that merely offer HTTP/2. */
export class WebSocketUpgradesOnly extends IncomingMessage {
  get upgrade(): boolean {
    return this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(_offered: boolean) {}
}

/** Serves graphql-ws at /graphql. Gives the function that ends it. */
export function serveSubscriptions(
  server: Server,
  settings: Settings,
  context: SharedContext,
): () => unknown {
  const sockets = new WebSocketServer({
    server,
    path: '/graphql',
    maxPayload: LIMITS.requestBytes,
    verifyClient: ({ req }: { req: IncomingMessage }) =>
      !attempt(() => checkCaller(settings, req.headers))[0],
  });
  const formatAll = (errors?: readonly GraphQLError[]) =>
    errors?.map((error) => formatError(error.toJSON(), error));
  useServer(
    {
      schema,
      context: () => ({ ...context, revisionsRead: new Set() }),
      // A browser can't set headers on a WebSocket, so the token may come in the connection's parameters.
      onConnect: ({ connectionParams: given, extra }) =>
        hasToken(
          settings,
          given?.authorization ?? given?.Authorization ?? extra.request.headers.authorization,
        ),
      onNext: (_connection, _id, _payload, _args, result) => ({
        ...result,
        errors: formatAll(result.errors),
      }),
      onError: (_connection, _id, _payload, errors) => formatAll(errors),
    },
    sockets,
  );
  return () => sockets.clients.forEach((socket) => socket.terminate());
}
