import { once } from 'node:events';
import { startServer } from '../api/server';
import type { Settings } from '../settings';
import { progressBar } from './progressBar';

/** Runs the server until a signal stops it. */
export async function serve(settings: Settings): Promise<void> {
  const stopper = new AbortController();
  const { signal } = stopper;
  const stopped = once(signal, 'abort');
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stopper.abort());

  const cleanUps: (() => unknown)[] = [];
  const download = progressBar('Neo4j');
  const onDownload = (fraction: number) => {
    if (fraction === 0)
      console.log('Downloading Neo4j Community (GPL-3.0, about 120 MB). This happens once.');
    download.update(fraction);
  };
  try {
    console.log(
      `Starting Citeloom with ${settings.NEO4J_URI ? 'the Neo4j at NEO4J_URI' : `its data in ${settings.CITELOOM_HOME}`}`,
    );
    const url = await startServer(settings, {
      signal,
      onDownload,
      onStop: (cleanUp) => cleanUps.unshift(cleanUp),
    });
    console.log(welcome(url));
    await stopped;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    download.stop();
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

function welcome(url: string): string {
  return `
Citeloom is ready at ${url}/graphql

Open that in a browser for GraphiQL, and try the simulated demo network:
  { network(name: "demo") { kind authors(first: 3) { nodes { name hIndexHistory { year hIndex } } } } }

Load your own, from another terminal:
  npx citeloom import NAME FILES_OR_FOLDER

Ctrl-C stops everything.`;
}
