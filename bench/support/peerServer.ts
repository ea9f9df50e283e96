// The peer: @neo4j/graphql on the same database and the same HTTP stack, with the history as a @cypher field.
import { ApolloServer } from '@apollo/server';
import { expressMiddleware } from '@as-integrations/express5';
import { Neo4jGraphQL } from '@neo4j/graphql';
import express from 'express';
import neo4j from 'neo4j-driver';
import { connectionIn } from '../../test/support/processes';

const [home, lastYear] = process.argv.slice(2);

// One walk over the citations, then h as the length of the sorted counts that are still above their rank.
const typeDefs = `
  type YearPoint @query(read: false, aggregate: false) @mutation(operations: []) @node { year: Int!  hIndex: Int! }
  type Author @node {
    revision: String!
    key: String!
    hIndexHistory: [YearPoint!]! @cypher(columnName: "point", statement: """
      MATCH (this)-[:WROTE]->(p)
      WITH min(p.year) AS first, collect([(p)<-[:CITES]-(c) | CASE WHEN c.year > p.year THEN c.year ELSE p.year END]) AS papers
      UNWIND range(first, ${Number(lastYear)}) AS year
      WITH year, COLLECT { UNWIND papers AS years RETURN size([y IN years WHERE y <= year]) AS count ORDER BY count DESC } AS counts
      RETURN { year: year, hIndex: reduce(h = 0, count IN counts | CASE WHEN count > h THEN h + 1 ELSE h END) } AS point
    """)
  }`;

async function main() {
  const { uri, username, password } = connectionIn(home);
  const driver = neo4j.driver(uri, neo4j.auth.basic(username, password));
  const apollo = new ApolloServer({ schema: await new Neo4jGraphQL({ typeDefs, driver }).getSchema() });
  await apollo.start();
  const context = async () => ({ sessionConfig: { database: 'neo4j' } });
  const server = express()
    .use('/graphql', express.json(), expressMiddleware(apollo, { context }))
    .listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
