import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { totalmem } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { clamp } from 'es-toolkit';
import { UserError } from '../../errors';
import { DatabaseAway, withDatabase, type Connection } from '../database';
import { neo4jLibrary, type DownloadOptions } from './download';
import { findJava } from './java';

export interface LocalOptions extends DownloadOptions {
  home: string;
  javaHome?: string;
}

export interface LocalNeo4j {
  connection: Connection;
  stop: () => Promise<void>;
}

/** What connection.json holds. */
type Saved = Connection & { pid?: number };

const OPENED_PACKAGES = ['java.nio', 'java.io', 'sun.nio.ch'].map(
  (name) => `--add-opens=java.base/${name}=ALL-UNNAMED`,
);

/** Runs Neo4j Community as a child process, with its data in the home's neo4j folder. The caller holds the home's lock. */
export async function startLocalNeo4j(options: LocalOptions): Promise<LocalNeo4j> {
  const java = await findJava(options.javaHome);
  const classPath = ['-cp', path.join(await neo4jLibrary(options), '*')];
  const folder = path.join(options.home, 'neo4j');
  const [conf, logs, savedFile] = ['conf', 'logs', 'connection.json'].map((name) => path.join(folder, name));
  for (const each of [conf, logs]) await mkdir(each, { recursive: true, mode: 0o700 });

  const saved = existsSync(savedFile) ? (JSON.parse(await readFile(savedFile, 'utf8')) as Saved) : undefined;
  if (saved) await stopOrphan(saved);
  const port = await freePort(saved ? Number(new URL(saved.uri).port) : 0);
  const password = saved?.password ?? randomBytes(24).toString('hex');
  const connection = { uri: `bolt://127.0.0.1:${port}`, username: 'neo4j', password, database: 'neo4j' };
  const save = (pid?: number) =>
    writeFile(savedFile, JSON.stringify({ ...connection, pid }, null, 2), { mode: 0o600 });
  await writeFile(path.join(conf, 'neo4j.conf'), settings(port));
  if (!saved) {
    await setPassword(java, classPath, folder, password);
    await save();
  }

  const output = openSync(path.join(logs, 'console.log'), 'w');
  const server = ['org.neo4j.server.CommunityEntryPoint', `--home-dir=${folder}`, `--config-dir=${conf}`];
  // Detached, so that Ctrl-C reaches only us, and we stop it after the last write.
  const child = spawn(java, [`-Xmx${memoryShare()}`, ...OPENED_PACKAGES, ...classPath, ...server], {
    stdio: ['ignore', output, output],
    detached: true,
    windowsHide: true,
  });
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  const stop = async () => {
    child.kill();
    await exited;
    await save();
  };

  try {
    await save(child.pid);
    while (!(await answers(connection))) {
      if (child.exitCode !== null || child.signalCode)
        throw new UserError(`Neo4j stopped while starting. The reason is in ${logs}.`);
      await sleep(100, undefined, { signal: options.signal });
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { connection, stop };
}

/** An eighth of the machine's memory, for the heap and again for the page cache. */
function memoryShare(): string {
  return `${clamp(Math.round(totalmem() / 8 / 2 ** 20), 512, 8192)}m`;
}

function settings(port: number): string {
  return `# Written by Citeloom at every start.
server.bolt.listen_address=127.0.0.1:${port}
server.bolt.advertised_address=127.0.0.1:${port}
server.http.enabled=false
server.memory.pagecache.size=${memoryShare()}
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
`;
}

async function setPassword(
  java: string,
  classPath: string[],
  folder: string,
  password: string,
): Promise<void> {
  // Through a file, so that the password is in no process list.
  const file = path.join(folder, 'arguments');
  await writeFile(file, `org.neo4j.cli.AdminTool dbms set-initial-password ${password}`, { mode: 0o600 });
  const env = { ...process.env, NEO4J_HOME: folder, NEO4J_CONF: path.join(folder, 'conf') };
  await promisify(execFile)(java, ['-XX:TieredStopAtLevel=1', ...classPath, `@${file}`], { env }).finally(
    () => rm(file),
  );
}

async function answers(connection: Connection): Promise<boolean> {
  try {
    await withDatabase(connection, (database) => database.version());
    return true;
  } catch (error) {
    if (error instanceof DatabaseAway) return false;
    throw error;
  }
}

/** A killed server leaves its Neo4j running. That it accepts our password shows that the pid is still its own. */
async function stopOrphan(saved: Saved): Promise<void> {
  if (!saved.pid || !(await answers(saved).catch(() => false))) return;
  try {
    for (process.kill(saved.pid); process.kill(saved.pid, 0);) await sleep(100);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** The preferred port if it is free, so that other Cypher clients can keep their address. */
async function freePort(preferred: number): Promise<number> {
  const server = createServer().listen(preferred, '127.0.0.1');
  try {
    await once(server, 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (preferred === 0) throw error;
    return await freePort(0);
  } finally {
    server.close();
  }
}
