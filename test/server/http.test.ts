import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { get, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { auditServer } from 'graphql-http';
import { api } from '../support/api';
import { describeIf } from '../support/skipping';
import { LINKS, PAPERS } from '../support/smallNetwork';

const endpoint = `${process.env.TEST_URL}/graphql`;

/** Without fetch, which would follow the cache rules and unpack the body for us. */
async function head(parameters, headers = {}) {
  const [response] = await once(
    get(`${endpoint}?${new URLSearchParams(parameters)}`, { headers }),
    'response',
  );
  return { status: response.resume().statusCode, ...response.headers };
}

test("graphql-http's audit finds no fault", async () => {
  const results = await auditServer({ url: endpoint });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status !== 'ok').map(({ name }) => name)).toEqual([]);
});

test("an ETag holds until its own network's revision changes", async () => {
  const { name } = await api.importFiles([PAPERS, LINKS]);
  const { author } = await api.network(name, 'author(key: "beta") { id }');
  const queries = [
    `{ network(name: "${name}") { paperCount } }`,
    `{ author(id: "${author.id}") { hIndex } }`,
  ];
  const tags = await Promise.all(queries.map(async (query) => (await head({ query })).etag));
  const statuses = () =>
    Promise.all(
      queries.map(async (query, at) => (await head({ query }, { 'if-none-match': tags[at] })).status),
    );
  await api.importFiles([PAPERS]);
  expect(await statuses()).toEqual([304, 304]);
  await api.importFiles([PAPERS, LINKS], { name, mode: 'REPLACE' });
  expect(await statuses()).toEqual([200, 200]);
});

test('a persisted query works by its hash alone, once it has been sent', async () => {
  const query = '{ persisted: network(name: "demo") { kind } }';
  const extensions = JSON.stringify({
    persistedQuery: { version: 1, sha256Hash: createHash('sha256').update(query).digest('hex') },
  });
  const ask = async (parameters) => (await fetch(`${endpoint}?${new URLSearchParams(parameters)}`)).json();
  expect((await ask({ extensions })).errors[0].extensions.code).toBe('PERSISTED_QUERY_NOT_FOUND');
  await ask({ extensions, query });
  expect((await ask({ extensions })).data.persisted.kind).toBe('SIMULATED');
});

test('a client that offers HTTP/2 is answered in HTTP/1.1', async () => {
  const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'application/json' };
  const [response] = await once(
    request(endpoint, { method: 'POST', headers }).end('{"query":"{__typename}"}'),
    'response',
  );
  expect(await text(response)).toContain('"Query"');
});

test('a long answer is compressed', async () => {
  const query = '{ network(name: "demo") { authors { nodes { hIndexHistory { year } } } } }';
  expect(await head({ query }, { 'accept-encoding': 'gzip' })).toMatchObject({ 'content-encoding': 'gzip' });
});

test('a repeated query that fails gives the same error each time', async () => {
  const query = 'query ($first: Int!) { network(name: "demo") { papers(first: $first) { totalCount } } }';
  for (const [first, code] of [
    [1, undefined],
    [1, undefined],
    [5000, 'LIMIT_EXCEEDED'],
    ['x', 'BAD_USER_INPUT'],
  ]) {
    expect((await api.send(query, { first })).errors?.[0].extensions.code).toBe(code);
  }
});

const EXAMPLE = 'examples/apollo-client';
describeIf(existsSync(`${EXAMPLE}/node_modules`), `npm ci has not been run in ${EXAMPLE}`)(
  'the Apollo Client example',
  () => {
    test('generates its types, compiles and prints histories', async () => {
      const env = { ...process.env, CITELOOM_URL: process.env.TEST_URL };
      const { stdout } = await promisify(execFile)('npm', ['start', '--silent'], { cwd: EXAMPLE, env });
      expect(stdout).toMatch(/^(Author .*: 2001 h=0, 2002 h=\d+, 2003 h=\d+\n){2}$/);
    });
  },
);
