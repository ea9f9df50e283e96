import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import express, { Router } from 'express';
import { UserError } from '../../../errors';
import { tooLarge } from '../../../import/read/source';
import { LIMITS } from '../../../limits';
import { requestContext, type Context, type SharedContext } from '../../context';
import { schema } from '../../schema';
import type { Caller } from '../guards/access';
import { backupRoute } from './backup';
import { compiledQueries } from '../graphql/compiledQueries';
import { downloadRoutes } from './downloads';
import { entityTags } from '../graphql/entityTags';
import { apolloLogger, formatError } from '../errors';
import { plainJsonStatus } from '../graphql/plainJsonStatus';
import { queryCaches } from '../graphql/queryCaches';
import { limitQueryCost, limitQuerySize } from '../limits/queryLimits';
import { uploadBody } from './uploadBody';

/** /graphql, /uploads and the downloads. */
export async function apiRoutes(context: SharedContext): Promise<Router> {
  const apollo = new ApolloServer<Context>({
    schema,
    formatError,
    logger: apolloLogger,
    introspection: true,
    // identify does that job, and lets a plain GET through.
    csrfPrevention: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    ...queryCaches(),
    plugins: [
      limitQueryCost,
      compiledQueries(schema),
      entityTags,
      plainJsonStatus,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  const router = Router();
  const graphql = expressMiddleware(apollo, {
    context: ({ res }) => Promise.resolve(requestContext(context, res.locals.caller as Caller)),
  });
  router.all('/graphql', express.json({ limit: LIMITS.requestBytes }), limitQuerySize, graphql);
  router.post('/uploads', async (request, response) => {
    const { name = 'upload' } = request.query;
    if (typeof name !== 'string' || !name)
      throw new UserError('Give one file name: POST /uploads?name=FILE.');
    if (request.is('multipart'))
      throw new UserError("Send the file's raw bytes, not a form: curl --data-binary @FILE.");
    const size = Number(request.headers['content-length']);
    if (size > LIMITS.fileBytes) throw tooLarge(name, size);
    response.status(201).json({ id: await context.uploads.save(name, uploadBody(request)) });
  });
  router.get('/backup', backupRoute(context));
  return router.use(downloadRoutes(context, schema));
}
