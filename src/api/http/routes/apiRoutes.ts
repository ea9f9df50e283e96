import { Router } from 'express';
import type { SharedContext } from '../../context';
import { schema } from '../../schema';
import { graphqlEndpoint } from '../graphql/endpoint';
import { backupRoute } from './backup';
import { downloadRoutes } from './downloads';
import { uploadRoute } from './uploads';

/** The routes that give or take data. */
export async function apiRoutes(context: SharedContext): Promise<Router> {
  return Router()
    .all('/graphql', await graphqlEndpoint(context))
    .post('/uploads', uploadRoute(context))
    .get('/backup', backupRoute(context))
    .use(downloadRoutes(context, schema));
}
