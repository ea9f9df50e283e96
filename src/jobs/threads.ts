import { Piscina } from 'piscina';
import { publicMessage, UserError } from '../errors';
import { sharedArray } from '../stats/sharedArray';
import type { Step } from '../stats/work';
import type { Outcome, Task } from './worker';

export class Threads {
  private readonly pool: Piscina<Task, Outcome>;

  constructor(count: number) {
    this.pool = new Piscina({ filename: require.resolve('./worker'), minThreads: count, maxThreads: count });
    // An idle worker's fault would otherwise end the server. The pool replaces the worker.
    this.pool.on('error', publicMessage);
  }

  /** Aborting ends the thread at once, wherever the step is. */
  async run<Input, Output>(
    step: Step<Input, Output>,
    input: Input,
    signal?: AbortSignal,
    progress: Float32Array = sharedArray(Float32Array, 1),
  ): Promise<Awaited<Output>> {
    const outcome = await this.pool.run({ step: step.name, input, progress }, { signal }).catch(explainCrash);
    if ('message' in outcome) throw new UserError(outcome.message, outcome.code);
    progress[0] = 1;
    return outcome.output as Awaited<Output>;
  }

  stop(): Promise<void> {
    return this.pool.destroy();
  }
}

function explainCrash(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
  throw new UserError(
    'This ran out of memory. Use less data, or start the server with NODE_OPTIONS=--max-old-space-size=MEGABYTES.',
    'LIMIT_EXCEEDED',
  );
}
