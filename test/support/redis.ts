import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { scratchFolder } from './processes';
import { describeIf } from './skipping';

const program = ['redis-server', 'valkey-server'].find((name) => spawnSync(name, ['--version']).status === 0);

export const describeWithRedis = describeIf(program, 'neither redis-server nor valkey-server is on the PATH');

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A Redis that keeps nothing on disk. */
export async function startRedis(port, password) {
  const options = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--requirepass', password];
  const child = spawn(program, options, { cwd: scratchFolder() });
  await new Promise((resolve) =>
    child.stdout.on('data', (text) => /Ready to accept/.test(text) && resolve()),
  );
  const ended = once(child, 'close');
  return { stop: () => (child.kill('SIGKILL'), ended) };
}
