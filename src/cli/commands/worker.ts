import { once } from 'node:events';
import type { Settings } from '../../settings';
import { withLifetime } from '../lifetime';

/** Runs jobs from Redis until a signal stops it. It listens only if given a port. */
export async function work(settings: Settings, port?: number): Promise<void> {
  await withLifetime(async ({ signal, onStop }) => {
    const stopped = once(signal, 'abort');
    const [{ listen }, { startWorker }] = [
      await import('../../api/http/listener.js'),
      await import('../../jobs/services.js'),
    ];
    const listener = port === undefined ? undefined : await listen({ ...settings, PORT: port });
    onStop(() => listener?.close());
    const { database } = await startWorker(settings, { signal, onStop, onDownload: () => {} });
    listener?.open(database);
    console.log(
      `The Citeloom worker is ready${listener ? ` at ${listener.url}/metrics` : ''}. Ctrl-C hands its jobs back.`,
    );
    await stopped;
  });
  // BullMQ goes on calling a Redis that is away.
  process.exit();
}
