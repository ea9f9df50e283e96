import { once } from 'node:events';
import type { Settings } from '../settings';
import { withLifetime } from './lifetime';

/** Runs jobs from Redis until a signal stops it. */
export async function work(settings: Settings): Promise<void> {
  await withLifetime(async ({ signal, onStop }) => {
    const stopped = once(signal, 'abort');
    const { startWorker } = await import('../jobs/services.js');
    await startWorker(settings, { signal, onStop, onDownload: () => {} });
    console.log('The Citeloom worker is ready for jobs. Ctrl-C hands back those it has.');
    await stopped;
  });
}
