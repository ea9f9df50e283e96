import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { lock } from 'proper-lockfile';
import { publicMessage, UserError } from '../errors';
import type { Settings } from '../settings';
import type { Report } from '../stats/work';
import { Database, type Connection } from '../store/database';
import { startLocalNeo4j } from '../store/local/localNeo4j';
import type { JobServices } from './jobKind';
import { Jobs } from './jobs';
import { Networks } from './networks';
import { Threads } from './threads';
import { Uploads } from './uploads';

export interface Services extends JobServices {
  jobs: Jobs;
}

export interface Startup {
  signal: AbortSignal;
  onDownload: Report;
  /** Registers something to do when the server stops. The last one registered runs first. */
  onStop: (cleanUp: () => unknown) => void;
}

const HOUSEKEEPING_MILLISECONDS = 10 * 60 * 1000;

/** Brings up everything behind the API. */
export async function startServices(settings: Settings, startup: Startup): Promise<Services> {
  const { onStop } = startup;
  const home = settings.CITELOOM_HOME;
  onStop(await lockHome(home));
  const database = new Database(await connectionOf(settings, startup));
  onStop(() => database.close());
  await database.migrate();

  // Queries have threads of their own, so that they never wait behind a job.
  const cores = settings.CITELOOM_THREADS ?? Math.min(availableParallelism(), 16);
  const [threads, queryThreads] = [new Threads(cores), new Threads(Math.min(cores, 2))];
  onStop(() => Promise.all([threads.stop(), queryThreads.stop()]));
  const networks = new Networks(database, queryThreads);
  const uploads = new Uploads(path.join(home, 'uploads'));
  const openAlex = {
    url: settings.OPENALEX_URL,
    apiKey: settings.OPENALEX_API_KEY,
    folder: path.join(home, 'openalex'),
  };
  const services = { database, networks, uploads, openAlex };
  const jobs = new Jobs({ ...services, threads }, await homeId(home), Math.max(2, cores));
  onStop(() => jobs.stop());
  await jobs.resume();

  const keepHouse = () => {
    networks.tidy();
    uploads.clearExpired().catch(publicMessage);
  };
  keepHouse();
  setInterval(keepHouse, HOUSEKEEPING_MILLISECONDS).unref();

  const firstRun = (await database.query('claim-demo')).length > 0;
  if (firstRun) {
    const visibility = { model: 'DBPREF', references: 5, years: 10 } as const;
    await jobs.submit('SimulationJob', { name: 'demo', seed: 1, visibility }, 60);
  }
  return { ...services, jobs };
}

async function lockHome(home: string): Promise<() => Promise<void>> {
  await mkdir(home, { recursive: true, mode: 0o700 });
  // The retries outlast the lock of a server that was killed.
  const retries = { retries: 12, factor: 1, minTimeout: 500 };
  const options = {
    lockfilePath: path.join(home, 'server.lock'),
    stale: 4000,
    retries,
    onCompromised: publicMessage,
  };
  return lock(home, options).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw error;
    throw new UserError(
      `Another Citeloom server is using ${home}. Stop it, or set CITELOOM_HOME to another folder.`,
    );
  });
}

/** Marks jobs as this home's, since only it has their uploads. */
async function homeId(home: string): Promise<string> {
  const file = path.join(home, 'id');
  if (!existsSync(file)) await writeFile(file, randomUUID());
  return readFile(file, 'utf8');
}

async function connectionOf(
  settings: Settings,
  { signal, onDownload, onStop }: Startup,
): Promise<Connection> {
  if (settings.NEO4J_URI) {
    const {
      NEO4J_URI: uri,
      NEO4J_USERNAME: username,
      NEO4J_PASSWORD: password,
      NEO4J_DATABASE: database,
    } = settings;
    return { uri, username, password, database };
  }
  const { connection, stop } = await startLocalNeo4j({
    home: settings.CITELOOM_HOME,
    cache: settings.CITELOOM_CACHE,
    mirror: settings.CITELOOM_MAVEN_URL,
    javaHome: settings.JAVA_HOME,
    signal,
    onDownload,
  });
  onStop(stop);
  return connection;
}
