import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { apiAt, eventually } from '../support/api';
import { connectionIn, scratchFolder, serve, sharedDatabase, startServer } from '../support/processes';
import { LINKS, PAPERS } from '../support/smallNetwork';

async function expectOneLine(settings, words) {
  const { code, stderr } = await serve(settings).ended;
  expect(stderr).toMatch(/^citeloom: .*\n$/);
  expect(stderr).toContain(words);
  expect(code).toBe(1);
}

test.each([
  ['no Java', () => ({ JAVA_HOME: '', PATH: scratchFolder() }), 'needs Java 17'],
  ['a taken port', () => ({ PORT: new URL(process.env.TEST_URL).port }), 'is taken'],
  ['a port that is no number', () => ({ PORT: 'http' }), 'PORT'],
  ['a wrong password', () => ({ ...sharedDatabase(), NEO4J_PASSWORD: 'wrong' }), 'NEO4J_PASSWORD'],
  [
    'a second server on one home',
    () => ({ CITELOOM_HOME: process.env.TEST_HOME }),
    'Another Citeloom server',
  ],
  ['listening to other machines without a token', () => ({ HOST: '0.0.0.0' }), 'CITELOOM_TOKEN'],
])('%s gives one clear line', (_, settings, words) => expectOneLine(settings(), words));

test('a broken download gives one clear line, and is not kept', async () => {
  const mirror = createServer((_, response) => response.end('not a jar')).listen(0, '127.0.0.1');
  await once(mirror, 'listening');
  const settings = {
    CITELOOM_CACHE: scratchFolder(),
    CITELOOM_MAVEN_URL: `http://127.0.0.1:${mirror.address().port}`,
  };
  await expectOneLine(settings, 'wrong SHA-256').finally(() => mirror.close());
  expect(readdirSync(settings.CITELOOM_CACHE, { recursive: true })).toEqual([
    expect.stringMatching(/\.partial$/),
  ]);
});

test('networks, results and unfinished jobs outlive a kill, and Ctrl-C stops Neo4j too', async () => {
  const home = scratchFolder();
  const first = await startServer({ CITELOOM_HOME: home });
  const before = apiAt(first.url);
  const { name } = await before.importFiles([PAPERS, LINKS]);
  const fit = await before.startJob('startModelFit', { network: 'demo' }, 'squaredError');
  const unfinished = await before.startJob(
    'simulateNetwork',
    { name: 'long', visibility: { years: 60 } },
    'name',
    0,
  );
  await eventually(
    async () => (await before.ask(`{ job(id: "${unfinished.id}") { progress } }`)).job.progress > 0.15,
  );
  await first.stop('SIGKILL');

  const second = await startServer({ CITELOOM_HOME: home });
  const { pid } = connectionIn(home);
  try {
    const data = await apiAt(second.url).ask(`{
      network(name: "${name}") { authors(first: 1) { nodes { key hIndex } } }
      fit: job(id: "${fit.id}") { ... on ModelFitJob { result { squaredError } } }
      resumed: job(id: "${unfinished.id}", waitSeconds: 90) { ... on SimulationJob { result { paperCount } } }
    }`);
    expect(data).toEqual({
      network: { authors: { nodes: [{ key: 'alpha', hIndex: 2 }] } },
      fit: { result: { squaredError: fit.result.squaredError } },
      resumed: { result: { paperCount: 60 * 302 } },
    });
  } finally {
    expect(await second.stop()).toMatchObject({ code: 0, stderr: '' });
  }
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  expect(statSync(`${home}/neo4j/connection.json`).mode & 0o077).toBe(0);
}, 240_000);
