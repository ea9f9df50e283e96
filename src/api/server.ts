import { startServices, type Startup } from '../jobs/services';
import type { Settings } from '../settings';
import { createContext } from './context';
import { apiRoutes } from './http/routes/apiRoutes';
import { meterLists } from './http/limits/queryCost';
import { listen } from './http/listener';
import { closeToPublic } from './http/guards/publicReading';
import { serveSubscriptions } from './http/graphql/subscriptions';
import { webPageRoutes } from './http/routes/webPages';
import { schema } from './schema';

/** Listens at once, and resolves with the server's address when it is ready for queries. */
export async function startServer(settings: Settings, startup: Startup): Promise<string> {
  meterLists(schema);
  closeToPublic(schema);
  const { server, countRequest, url, open, close } = await listen(settings, webPageRoutes());
  startup.onStop(close);

  const context = createContext(await startServices(settings, startup));
  startup.onStop(serveSubscriptions(server, settings, context, countRequest));
  open(context.database, await apiRoutes(context));
  // Again, so that no request arrives while the services stop.
  startup.onStop(close);
  return url;
}
