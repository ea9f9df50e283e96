import { Matrix } from 'ml-matrix';
import { cholesky, dot } from '../mcmc/linear';
import type { Moments } from '../mcmc/moments';
import { predictorsOf, productOfRows, sumOfRows } from './blocks';
import type { Design } from './design';
import { logPrior, priorGradient, priorPrecision } from './priors';

const MOST_ITERATIONS = 100;
const SHORTEST_STEP = 1e-12;

/** Minus a log likelihood, and each row's first and second derivative of it by that row's linear predictor. */
export interface Expansion {
  loss: number;
  slopes: Float64Array;
  curvatures: Float64Array;
}

/** A convex loss of the linear predictors. It writes each row's derivatives and returns the total. */
export type Loss = (predictors: Float64Array, slopes: Float64Array, curvatures: Float64Array) => number;

/** Gives a function that expands a loss around any coefficients, into the same arrays each time. */
export function expander({ blocks, observations }: Design) {
  const [predictors, slopes, curvatures] = Array.from(
    { length: 3 },
    () => new Float64Array(observations.length),
  );
  return (loss: Loss, coefficients: Float64Array): Expansion => {
    return {
      loss: loss(predictorsOf(blocks, coefficients, predictors), slopes, curvatures),
      slopes,
      curvatures,
    };
  };
}

/** Solves H·x = v for a positive definite H. */
export function solvePositive(hessian: Matrix, vector: Float64Array): Float64Array {
  return Float64Array.from(cholesky(hessian).solve(Matrix.columnVector(vector)).to1DArray());
}

/**
 * The posterior mode under a loss and the design's prior, by Newton's method with step halving,
 * and the covariance of the Normal approximation there.
 * It stops when the squared distance left, in posterior standard deviations, is below `tolerance`.
 */
export function findMode(
  design: Design,
  expand: (at: Float64Array) => Expansion,
  start: Float64Array,
  tolerance: number,
): Moments {
  const { blocks, prior } = design;
  const precision = priorPrecision(prior);
  const width = start.length;
  const evaluate = (point: Float64Array) => {
    const expansion = expand(point);
    return { ...expansion, point, objective: expansion.loss - logPrior(prior, point) };
  };

  let current = evaluate(start);
  for (let iteration = 1; ; iteration++) {
    const { point, objective, slopes, curvatures } = current;
    const priorSlopes = priorGradient(prior, point);
    const gradient = sumOfRows(blocks, slopes).map((value, index) => value + priorSlopes[index]);
    const hessian = productOfRows(blocks, curvatures).add(precision);
    const step = solvePositive(hessian, gradient);
    if (dot(step, gradient) < tolerance || iteration === MOST_ITERATIONS) {
      return { centre: point, covariance: cholesky(hessian).solve(Matrix.eye(width)) };
    }
    // The slack lets through last steps whose gain is lost in the rounding of a long sum.
    const ceiling = objective + 1e-12 * Math.abs(objective);
    for (let length = 1; length > SHORTEST_STEP; length /= 2) {
      current = evaluate(point.map((value, index) => value - length * step[index]));
      if (current.objective <= ceiling) break;
    }
  }
}
