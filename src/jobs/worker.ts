import type { Step } from '../stats/work';
import * as steps from './steps';

export interface Task {
  step: string;
  input: unknown;
  /** One shared number, which the main thread reads at its leisure. */
  progress: Float32Array;
}

/** An error loses its class and its code between threads, so it travels as data. */
export type Outcome =
  { output: unknown } | { failure: Pick<NodeJS.ErrnoException, 'name' | 'message' | 'code' | 'stack'> };

export default async function runTask({ step, input, progress }: Task): Promise<Outcome> {
  try {
    const run = steps[step as keyof typeof steps] as Step<unknown, unknown>;
    return { output: await run(input, (fraction) => (progress[0] = fraction)) };
  } catch (error) {
    const { name, message, code, stack } = error as NodeJS.ErrnoException;
    return { failure: { name, message, code, stack } };
  }
}
