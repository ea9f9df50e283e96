import { sumBy } from 'es-toolkit';
import type { Estimate, Target } from '../mcmc/ellipticalSlice';
import {
  crossProduct,
  dot,
  flatten,
  multiply,
  quadraticForm,
  rowLength,
  subtract,
  weightedSum,
} from '../mcmc/linear';
import type { Moments } from '../mcmc/moments';
import { inColumns, inRows } from './blocks';
import type { Design } from './design';
import type { Loss } from './findMode';
import { mergedLogisticLoss } from './mergedLogisticLoss';
import { logPrior } from './priors';

/** The largest size of the fourth derivative of log(1 + eˣ), which is also below e^−|x|. */
const LARGEST_FOURTH_DERIVATIVE = 1 / 8;

/** Minus the logistic log likelihood. A sign is 1 for an event and −1 for none. It survives probabilities of 0 and 1. */
export function logisticLoss(signs: Float64Array): Loss {
  return (predictors, slopes, curvatures) => {
    let sum = 0;
    for (let row = 0; row < signs.length; row++) {
      const margin = signs[row] * predictors[row];
      const odds = Math.exp(-Math.abs(margin));
      const likelier = 1 / (1 + odds);
      sum += Math.log1p(odds) + Math.max(0, -margin);
      slopes[row] = -signs[row] * (margin < 0 ? likelier : odds * likelier);
      curvatures[row] = odds * likelier * likelier;
    }
    return sum;
  };
}

/** The logistic posterior, with an estimate that reads few rows or none. */
export function logisticTarget({ blocks, prior }: Design, signs: Float64Array, mode: Moments): Target {
  const parts = blocks.map((block) => {
    const { rows, columns } = block;
    const [own, at] = [inRows(block, signs), new Float64Array(columns.length)];
    const cubic = cubicLoss(rows, own, {
      centre: inColumns(block, mode.centre),
      covariance: mode.covariance.selection(columns, columns),
    });
    const merged = mergedLogisticLoss(rows, own);
    return {
      exact: (point: Float64Array) => merged.at(inColumns(block, point, at)),
      estimate: (point: Float64Array) => cubic(inColumns(block, point, at)),
      rowCount: merged.rowCount,
    };
  });
  const allRows = sumBy(parts, ({ rowCount }) => rowCount);
  return {
    logDensity: (point) => parts.reduce((value, { exact }) => value - exact(point), logPrior(prior, point)),
    estimate(point) {
      const total = { value: logPrior(prior, point), error: 0 };
      for (const { exact, estimate, rowCount } of parts) {
        const { value, error } = estimate(point);
        // An error is about the chance of having to read all rows. Past the block's share of them, reading it costs less.
        const isClose = error < rowCount / allRows;
        total.value -= isClose ? value : exact(point);
        total.error += isClose ? error : 0;
      }
      return total;
    },
  };
}

/**
 * The loss's Taylor polynomial of degree 3 at the mode.
 *
 * For a step d, a row's remainder is at most m·(x′d)⁴ / 24 ≤ ‖d‖²·m·‖x‖²·(x′d)² / 24, where m bounds its fourth
 * derivative along the way. Summed over rows that is ‖d‖² times a quadratic form, and it shrinks as 1 / n.
 */
export function cubicLoss(rows: Float64Array, signs: Float64Array, { centre, covariance }: Moments) {
  const width = centre.length;
  const predictors = multiply(rows, centre);
  const [slopes, curvatures, weights] = Array.from({ length: 3 }, () => new Float64Array(signs.length));
  const loss = logisticLoss(signs)(predictors, slopes, curvatures);
  const weightedProducts = (weightOf: (row: number) => number) => {
    for (let row = 0; row < weights.length; row++) weights[row] = weightOf(row);
    return flatten(crossProduct(rows, width, weights));
  };
  const gradient = weightedSum(rows, slopes);
  const hessian = weightedProducts((row) => curvatures[row]);
  const thirdDerivatives = predictors.map((predictor, row) => -curvatures[row] * Math.tanh(predictor / 2));
  const hessianSlopes = Array.from(centre, (_, column) =>
    weightedProducts((row) => thirdDerivatives[row] * rows[row * width + column]),
  );

  // Few draws lie beyond this distance, within which a row with a far-out predictor has almost no remainder.
  const reach = (2 + 5 / Math.sqrt(width)) * Math.sqrt(covariance.trace());
  const remainder = weightedProducts((row) => {
    const length = rowLength(rows, width, row);
    const derivative = Math.exp(length * reach - Math.abs(predictors[row]));
    return (length ** 2 * Math.min(LARGEST_FOURTH_DERIVATIVE, derivative)) / 24;
  });

  const step = new Float64Array(width);
  return (point: Float64Array): Estimate => {
    subtract(point, centre, step);
    const squared = dot(step, step);
    let cubic = 0;
    for (let column = 0; column < width; column++)
      cubic += step[column] * quadraticForm(hessianSlopes[column], step);
    return {
      value: loss + dot(gradient, step) + quadraticForm(hessian, step) / 2 + cubic / 6,
      error: squared <= reach ** 2 ? squared * quadraticForm(remainder, step) : Infinity,
    };
  };
}
