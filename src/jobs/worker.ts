import path from 'node:path';
import { uniq } from 'es-toolkit';
import { releaseGarbage } from '../memory';
import type { Step } from '../stats/work';
import './kinds';
import * as listed from './steps';

export interface Task {
  step: string;
  input: unknown;
  /** One shared number, which the main thread reads at its leisure. */
  progress: Float32Array;
}

/** An error loses its class and its code between threads, so it travels as data. */
export type Outcome =
  { output: unknown } | { failure: Pick<NodeJS.ErrnoException, 'name' | 'message' | 'code' | 'stack'> };

type Steps = Partial<Record<string, Step<unknown, unknown>>>;

/** Where steps are: in steps.ts, and in the files that the kinds of job have just loaded. */
const HOLDERS = Object.entries(require.cache)
  .filter(([file]) => file.startsWith(path.join(__dirname, 'kinds', path.sep)))
  .map(([, loaded]) => loaded!.exports as Steps)
  .concat(listed as unknown as Steps);

function stepNamed(name: string): Step<unknown, unknown> {
  const found = uniq(HOLDERS.flatMap((steps) => steps[name] ?? []));
  if (found.length === 1) return found[0];
  throw new Error(`jobs/steps.ts and jobs/kinds/ export ${found.length} steps named "${name}", and not one.`);
}

export default async function runTask({ step, input, progress }: Task): Promise<Outcome> {
  try {
    return { output: await stepNamed(step)(input, (fraction) => (progress[0] = fraction)) };
  } catch (error) {
    const { name, message, code, stack } = error as NodeJS.ErrnoException;
    return { failure: { name, message, code, stack } };
  } finally {
    // After the answer has gone.
    setImmediate(releaseGarbage);
  }
}
