import path from 'node:path';
import express, { Router } from 'express';

const GRAPHIQL = path.join(__dirname, '../../../../web/graphiql');
const EXPLORER = path.join(__dirname, '../../../web');

/** Those of web/explorer/main.tsx. A pattern would also swallow routes of the API. */
const VIEWS = ['/', '/overview', '/authors', '/fit', '/regression', '/visibility', '/study', '/jobs'];

/** Each library's own browser build, so that the page needs no CDN. */
const LIBRARIES = {
  react: 'umd/react.production.min.js',
  'react-dom': 'umd/react-dom.production.min.js',
  'graphql-ws': 'umd/graphql-ws.min.js',
  graphiql: 'graphiql.min.js',
};

function fileIn(library: string, file: string): string {
  return path.join(path.dirname(require.resolve(`${library}/package.json`)), file);
}

/** The explorer and GraphiQL. They hold no data, so they need no token. */
export function webPageRoutes(): Router {
  const router = Router();
  const send = (route: string, file: string) =>
    router.get(route, (_, response) => response.sendFile(file, { dotfiles: 'allow' }));
  for (const [library, file] of Object.entries(LIBRARIES))
    send(`/graphiql/${library}.js`, fileIn(library, file));
  send('/graphiql/graphiql.css', fileIn('graphiql', 'graphiql.min.css'));
  router.use('/graphiql', express.static(GRAPHIQL));
  router.use('/assets', express.static(EXPLORER));
  router.get('/graphql', (request, response, next) => {
    if (request.url.includes('?') || request.accepts(['json', 'html']) !== 'html') return next();
    response.redirect('graphiql/');
  });
  for (const view of VIEWS) send(view, path.join(EXPLORER, 'index.html'));
  return router;
}
