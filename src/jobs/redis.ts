import { Queue, Worker } from 'bullmq';
import { throttle } from 'es-toolkit';
import { Redis } from 'ioredis';
import { UserError } from '../errors';
import { log } from '../log';
import { News, type Topic } from './news';
import type { JobQueue } from './queue';
import type { Runner } from './runner';

/** A dead worker's job moves on after about this long. */
const LOCK_MILLISECONDS = 10_000;

const warn = throttle((err: Error) => log.warn({ err }, 'Redis does not answer'), 10_000, {
  edges: ['leading'],
});

/** The queue and the news that the servers and workers of one database share. `name` keeps them from another's. */
export async function connectRedis(url: string, name: string, onStop: (cleanUp: () => unknown) => void) {
  // Without an offline queue, nothing piles up while Redis is away.
  const client = new Redis(url, { lazyConnect: true, enableOfflineQueue: false });
  const listener = client.duplicate({ enableOfflineQueue: true, maxRetriesPerRequest: null });
  onStop(() => [client, listener].forEach((each) => each.disconnect()));
  await connect(client);
  for (const each of [client, listener]) each.on('error', warn);

  const channel = `citeloom:${name}:news`;
  const news = new News((topic) => void client.publish(channel, topic).catch(warn));
  await listener.on('message', (_, topic) => news.emit(topic as Topic)).subscribe(channel);

  const bull = new Queue(name, { connection: client, prefix: 'citeloom' }).on('error', warn);
  const queue: JobQueue = {
    name,
    add: (id) =>
      void bull.add('job', {}, { jobId: id, removeOnComplete: true, removeOnFail: true }).catch(warn),
  };

  async function takeJobs(runner: Runner): Promise<void> {
    const worker = new Worker(name, ({ id }) => runner.run(id!), {
      connection: { url },
      prefix: 'citeloom',
      concurrency: runner.concurrency,
      lockDuration: LOCK_MILLISECONDS,
      stalledInterval: LOCK_MILLISECONDS / 4,
      // The runner counts crashes, and decides when to give up.
      maxStalledCount: 1000,
    }).on('error', warn);
    // It takes no further job, and waits for the runner to hand back those it has, unless Redis is away.
    onStop(() => Promise.all([worker.close(client.status !== 'ready'), runner.stop()]));
    await worker.waitUntilReady();
  }
  return { news, queue, takeJobs };
}

async function connect(client: Redis): Promise<void> {
  let reason = '';
  client.once(
    'error',
    (error: NodeJS.ErrnoException) => (reason = error.code ?? error.message.split(' ')[0]),
  );
  await client.connect().catch(() => {
    throw new UserError(
      `Can't use the Redis at REDIS_URL (${reason}). Check that it runs, and the address and password.`,
    );
  });
}
