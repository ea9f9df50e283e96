// Times every feature through GraphQL, the command line and the explorer, on each network of features/networks.ts.
// NETWORKS=export,hep-th picks networks, ONLY and SKIP pick features by a pattern, and PAPERS sizes the simulated network.
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { finished } from 'node:stream/promises';
import { Readable } from 'node:stream';
import { EXPORT_FORMATS } from '../dist/export/formats';
import { apiAt, cypherIn, eventually } from '../test/support/api';
import { launchBrowser } from '../test/support/browser';
import { citeloom, scratchFolder, startServer } from '../test/support/processes';
import { NETWORKS } from './features/networks';
import { networkQueries } from './features/queries';
import { milliseconds, printRow, timeFeature } from './features/stopwatch';

const NAME = 'measured';

/** One server, and the ways to call it. */
class Session {
  home = scratchFolder();
  jobIds = {};
  server;
  api;

  async start(what) {
    printRow(
      what,
      await milliseconds(async () => (this.server = await startServer({ CITELOOM_HOME: this.home }))),
    );
    this.api = apiAt(this.server.url);
  }

  time(feature, work, options?) {
    return timeFeature(this.server.url, feature, work, options);
  }

  async ask(selection) {
    return (await this.api.ask(`{ network(name: "${NAME}") { ${selection} } }`)).network;
  }

  command(feature, args, options?) {
    const run = async () => {
      const { code, stderr } = await citeloom(args, { CITELOOM_URL: this.server.url }).ended;
      if (code !== 0) throw new Error(stderr.trim());
    };
    return this.time(`command: ${feature}`, run, options);
  }

  job(feature, mutation, input) {
    return this.time(`job: ${feature}`, async () => {
      let job = await this.api.startJob(mutation, input);
      while (['QUEUED', 'RUNNING'].includes(job.state))
        ({ job } = await this.api.ask(`{ job(id: "${job.id}", waitSeconds: 100) { id state error } }`));
      if (job.error) throw new Error(job.error);
      this.jobIds[feature] = job.id;
    });
  }

  async pages(pages) {
    const browser = await launchBrowser();
    for (const [view, [address, selector = 'svg[aria-label]']] of Object.entries(pages)) {
      if (address.includes('undefined')) continue;
      const page = await browser.newPage();
      const open = async () => {
        await page.goto(this.server.url + address);
        await page.waitForSelector(`${selector}, [role=alert]`, { timeout: 300_000 });
      };
      await this.time(`page: ${view}`, open, { repeat: true });
      await page.close();
    }
    await browser.close();
  }
}

async function reading(session: Session) {
  const { authors, papers } = await session.ask(
    'authors(first: 1, orderBy: PAPER_COUNT) { nodes { id key } } papers(first: 1) { nodes { key title } }',
  );
  const [[author], [paper]] = [authors.nodes, papers.nodes];
  const queries = networkQueries({
    author: author.key,
    paper: paper.key,
    word: /\w{4,}/.exec(paper.title)[0],
  });
  for (const [feature, selection] of Object.entries(queries))
    await session.time(`query: ${feature}`, () => session.ask(selection), { repeat: true });
  for (const format of Object.keys(EXPORT_FORMATS)) {
    await session.time(`export: ${format}`, async () => {
      const { exportUrl } = await session.ask(`exportUrl(format: ${format})`);
      await finished(Readable.fromWeb((await fetch(session.server.url + exportUrl)).body).resume());
    });
  }
  await session.command('networks', ['networks']);
  const file = path.join(session.home, 'history.graphql');
  writeFileSync(file, `{ network(name: "${NAME}") { ${queries['a yearly history']} } }`);
  await session.command('query', ['query', file]);
  await session.command('export', [
    'export',
    NAME,
    'links',
    '--output',
    path.join(session.home, 'links.csv'),
  ]);
  return author;
}

async function analysing(session: Session, author) {
  const network = NAME;
  await session.job('fit', 'startModelFit', { network });
  await session.job('fit by annealing', 'startModelFit', { network, method: 'ANNEALING' });
  await session.job('regression', 'startQuantileRegression', { network });
  await session.job('power-law test', 'startPowerLawTest', { network });
  await session.command('fit', ['fit', NAME, '--seed', '2']);
  await session.command('regress', ['regress', NAME, '--seed', '2']);
  await session.command('jobs', ['jobs']);
  const at = (view, rest = '') => `/${view}?network=${NAME}${rest}`;
  await session.pages({
    networks: ['/', 'table'],
    overview: [at('overview')],
    authors: [at('authors', `&id=${author.id}`), 'table'],
    fit: [at('fit', `&job=${session.jobIds['fit']}`)],
    regression: [at('regression', `&job=${session.jobIds['regression']}`)],
    jobs: ['/jobs', 'table'],
  });
}

/** Each of these but the backup writes the whole network anew. */
async function rewriting(session: Session) {
  const [backup, extra] = [
    path.join(session.home, 'backup.zip'),
    'id,year,title,authors\nextra,2020,One more,Author 1',
  ];
  await session.command('backup', ['backup', backup, '--network', NAME]);
  await session.command('simulate a twin', [
    'simulate',
    'twin',
    '--like',
    NAME,
    '--topology',
    '0.7',
    '--age',
    '0.3',
  ]);
  await session.job('adding a paper', 'importNetwork', {
    name: NAME,
    mode: 'ADD',
    uploads: [await session.api.upload(extra)],
  });
  await session.job('detecting communities', 'setCommunities', { network: NAME });
  await session.command('restore', ['restore', backup, '--replace']);
  await session.time('clearing all of these away', async () => {
    await session.api.ask(`mutation { deleteNetwork(name: "${NAME}") twin: deleteNetwork(name: "twin") }`);
    await eventually(
      async () => (await cypherIn(session.home)('MATCH (n:Network) RETURN n.name')).length === 1,
    );
  });
}

async function onNetwork(session: Session, files) {
  await session.command('import', ['import', NAME, ...files], { needed: true });
  await session.server.stop();
  await session.start('warm start');
  await session.time('the first list after it', () => session.ask('papers { totalCount }'), { needed: true });
  await analysing(session, await reading(session));
  await rewriting(session);
}

async function withoutNetwork(session: Session) {
  await session.job('visibility simulation', 'simulateNetwork', { name: 'visibility', visibility: {} });
  await session.job('visibility experiment', 'startVisibilityExperiment', { seed: 3 });
  await session.job('regression study', 'startRegressionStudy', { seed: 3 });
  await session.pages({
    visibility: [`/visibility?job=${session.jobIds['visibility experiment']}`],
    study: [`/study?job=${session.jobIds['regression study']}`],
    GraphiQL: ['/graphiql/', '.CodeMirror'],
  });
}

async function main() {
  for (const name of process.env.NETWORKS?.split(',') ?? ['none', ...Object.keys(NETWORKS)]) {
    const [files, session] = [NETWORKS[name]?.(), new Session()];
    console.log();
    printRow(name.toUpperCase(), 'first ms', 'again ms', 'peak MB', 'stall ms');
    await session.start('first start');
    try {
      await (files ? onNetwork(session, files) : withoutNetwork(session));
    } finally {
      process.stderr.write((await session.server.stop()).stderr);
      rmSync(session.home, { recursive: true });
    }
  }
}

void main();
