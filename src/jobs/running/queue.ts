import pLimit from 'p-limit';
import type { Runner } from './runner';

/** Hands jobs' ids to whoever runs them. Neo4j knows which are unfinished, so a queue may lose an id or get it twice. */
export interface JobQueue {
  /** Marks the jobs that belong in it. */
  name: string;
  add(id: string): void;
}

/** The queue of a server that runs its own jobs. */
export function localQueue(name: string, runner: Runner): JobQueue {
  const inTurn = pLimit(runner.concurrency);
  const queued = new Set<string>();
  return {
    name,
    add(id) {
      if (queued.has(id)) return;
      queued.add(id);
      void inTurn(() => runner.run(id)).then(() => queued.delete(id));
    },
  };
}
