import { memoize } from 'es-toolkit';
import { Matrix, pseudoInverse } from 'ml-matrix';

const STEP = 1e-5;

/**
 * Sandwich standard errors of a maximum-likelihood estimate whose observations come in independent clusters
 * (Liang and Zeger 1986). `logLikelihoods` gives one value for each cluster, of which there are at least two.
 * Differences only step upwards, so a parameter may sit on a lower bound. Parameters should be of order 1 or less.
 */
export function clusteredErrors(
  logLikelihoods: (point: number[]) => Float64Array,
  estimate: number[],
): number[] {
  return newtonStep(logLikelihoods, estimate).errors;
}

/** The way from a point near the maximum to the maximum, by one step of Newton's method, and clusteredErrors there. */
export function newtonStep(logLikelihoods: (point: number[]) => Float64Array, estimate: number[]) {
  // The differences come back to most points twice.
  const valuesAt = memoize(logLikelihoods, { getCacheKey: String });
  const stepped = (point: number[], axis: number) => point.with(axis, point[axis] + STEP);
  const scoresAt = (point: number[]) => {
    const here = valuesAt(point);
    const along = (axis: number) =>
      valuesAt(stepped(point, axis)).map((there, cluster) => (there - here[cluster]) / STEP);
    return new Matrix(point.map((_, axis) => along(axis)));
  };
  const scores = scoresAt(estimate);
  const hessian = estimate.map((_, axis) =>
    scoresAt(stepped(estimate, axis)).sub(scores).div(STEP).sum('row'),
  );
  const influences = pseudoInverse(hessian).mmul(scores);
  return {
    step: influences.sum('row').map((sum) => -sum),
    errors: influences.variance('row').map((variance) => Math.sqrt(Math.max(0, variance) * scores.columns)),
  };
}
