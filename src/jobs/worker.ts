import { UserError, type ErrorCode } from '../errors';
import type { Step } from '../stats/work';
import * as steps from './steps';

export interface Task {
  step: string;
  input: unknown;
  /** One shared number, which the main thread reads at its leisure. */
  progress: Float32Array;
}

/** An error loses its class between threads, so a UserError travels as data. */
export type Outcome = { output: unknown } | { message: string; code: ErrorCode };

export default async function runTask({ step, input, progress }: Task): Promise<Outcome> {
  try {
    const run = steps[step as keyof typeof steps] as Step<unknown, unknown>;
    return { output: await run(input, (fraction) => (progress[0] = fraction)) };
  } catch (error) {
    if (error instanceof UserError) return { message: error.message, code: error.code };
    throw error;
  }
}
