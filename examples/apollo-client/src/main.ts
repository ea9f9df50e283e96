// With a server running: npm ci && npm start
import { createHash } from 'node:crypto';
import { ApolloClient, HttpLink, InMemoryCache } from '@apollo/client';
import { PersistedQueryLink } from '@apollo/client/link/persisted-queries';
import { graphql } from './generated/index.js';

const HISTORIES = graphql(`
  query Histories($network: String!, $search: String!, $to: PartialDate) {
    network(name: $network) {
      authors(filter: { search: $search }, first: 2) {
        nodes {
          id
          name
          hIndexHistory(to: $to) {
            year
            hIndex
          }
        }
      }
    }
  }
`);

// Hashed queries go by GET, so a browser can revalidate them by their ETag.
const sha256 = (query: string) => createHash('sha256').update(query).digest('hex');
const persisted = new PersistedQueryLink({ sha256, useGETForHashedQueries: true });
const http = new HttpLink({ uri: `${process.env.CITELOOM_URL ?? 'http://127.0.0.1:4000'}/graphql` });
const client = new ApolloClient({ link: persisted.concat(http), cache: new InMemoryCache() });

const { data } = await client.query({
  query: HISTORIES,
  variables: { network: 'demo', search: 'auth', to: 2003 },
});
for (const { name, hIndexHistory } of data?.network?.authors.nodes ?? []) {
  console.log(`${name}: ${hIndexHistory.map(({ year, hIndex }) => `${year} h=${hIndex}`).join(', ')}`);
}
