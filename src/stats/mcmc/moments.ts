import type { Matrix } from 'ml-matrix';
import { crossProduct } from './linear';

/** Where a distribution lies and how far it spreads. */
export interface Moments {
  centre: Float64Array;
  covariance: Matrix;
}

/** The mean and sample covariance of draws of `width` parameters, laid end to end. */
export function moments(draws: Float64Array, width: number): Moments {
  const count = draws.length / width;
  const centre = new Float64Array(width);
  for (let index = 0; index < draws.length; index++) centre[index % width] += draws[index] / count;
  const deviations = new Float64Array(draws.length);
  for (let index = 0; index < draws.length; index++) deviations[index] = draws[index] - centre[index % width];
  return { centre, covariance: crossProduct(deviations, width).div(count - 1) };
}

/** The mean and sample variance of one parameter's draws. */
export function meanAndVariance(draws: Float64Array): { mean: number; variance: number } {
  let sum = 0;
  for (let index = 0; index < draws.length; index++) sum += draws[index];
  const mean = sum / draws.length;
  let squares = 0;
  for (let index = 0; index < draws.length; index++) squares += (draws[index] - mean) ** 2;
  return { mean, variance: squares / (draws.length - 1) };
}
