import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import compression from 'compression';
import cors from 'cors';
import express, { type Router } from 'express';
import { UserError } from '../errors';
import { startServices, type Services, type Startup } from '../jobs/services';
import { serverUrl, type Settings } from '../settings';
import { createContext } from './context';
import { checkExposure, identify, isAllowedOrigin } from './http/access';
import { apiRoutes } from './http/apiRoutes';
import { answerError } from './http/errors';
import { checkRoute, closeToPublic } from './http/publicReading';
import { requestCounter } from './http/requestRate';
import { securityHeaders } from './http/securityHeaders';
import { serveSubscriptions, WebSocketUpgradesOnly } from './http/subscriptions';
import { webPageRoutes } from './http/webPages';
import { schema } from './schema';

/** Listens at once, and resolves with the server's address when it is ready for queries. */
export async function startServer(settings: Settings, startup: Startup): Promise<string> {
  checkExposure(settings);
  closeToPublic(schema);
  const started: { services?: Services; routes?: Router } = {};

  const app = express().disable('x-powered-by').disable('etag').set('trust proxy', settings.CITELOOM_PROXIES);
  const countRequest = requestCounter(app);
  app.use(
    securityHeaders,
    cors({
      origin: (origin, answer) => answer(null, isAllowedOrigin(settings, origin)),
      exposedHeaders: ['ETag', 'Retry-After'],
      maxAge: 600,
    }),
    compression(),
  );
  app.use(async (request, _, next) => {
    await countRequest(request);
    next();
  });
  app.get('/health', async (_, response) => {
    const answers = await started.services?.database.version().catch(() => false);
    response.status(answers ? 200 : 503).json({ status: answers ? 'ok' : 'unavailable' });
  });
  app.use(webPageRoutes());
  // Only what holds no data may come before this.
  app.use((request, response, next) => {
    response.vary('Authorization').set('Cache-Control', 'no-store');
    const caller = identify(settings, request.headers);
    checkRoute(caller, request);
    response.locals.caller = caller;
    if (!started.routes)
      throw new UserError('The server is starting. Try again in a few seconds.', 'UNAVAILABLE');
    started.routes(request, response, next);
  });
  app.use(answerError);

  // Node's default of five minutes a request would cut off a large upload.
  const server = createServer({ requestTimeout: 3_600_000, IncomingMessage: WebSocketUpgradesOnly }, app);
  const url = await listen(server, settings);
  const close = () => server.close().closeAllConnections();
  startup.onStop(close);

  const services = await startServices(settings, startup);
  const context = createContext(services);
  startup.onStop(serveSubscriptions(server, settings, context, countRequest));
  Object.assign(started, { services, routes: await apiRoutes(context) });
  // Again, so that no request arrives while the services stop.
  startup.onStop(close);
  return url;
}

async function listen(server: Server, { HOST, PORT }: Settings): Promise<string> {
  await once(server.listen(PORT, HOST), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(
      code === 'EADDRINUSE'
        ? `Port ${PORT} is taken. Stop what is using it (another Citeloom?), or set PORT to a free one.`
        : `Can't listen on ${HOST}, port ${PORT} (${code}). Check HOST and PORT.`,
    );
  });
  return serverUrl(HOST, (server.address() as AddressInfo).port);
}
