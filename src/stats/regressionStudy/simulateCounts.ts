import { randomLogNormal, randomNormal } from 'd3-random';
import type { Random } from '../random';
import type { Truth } from './design';

/** The data of the simulation study of Shahmandi, Wilson and Thelwall (2021). */
export function simulateCounts(size: number, truth: Truth, random: Random) {
  const [normal, logNormal] = [randomNormal.source(random), randomLogNormal.source(random)];
  const column = (draw: () => number) => Float64Array.from({ length: size }, draw);
  const x1 = column(logNormal(2, 2));
  const x2 = column(normal(0.5, 0.5));
  const error = column(normal(0, 1));
  const y = column(logNormal(0, 0.4)).map((noise, row) =>
    Math.floor(noise * Math.exp(truth.intercept + truth.x1 * x1[row] + truth.x2 * x2[row] + error[row])),
  );
  return { y, x1, x2 };
}
