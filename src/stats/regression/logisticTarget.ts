import type { Target } from '../mcmc/ellipticalSlice';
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
import type { Design } from './design';
import type { Expansion, Loss } from './findMode';

/** The largest size of the third derivative of log(1 + eˣ). */
const STEEPEST_CURVATURE = 1 / (6 * Math.sqrt(3));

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

/**
 * The logistic posterior, with an estimate that reads no rows: the Taylor polynomial of degree 2 at the mode.
 *
 * For a step d, a row's remainder is at most m·|x′d|³ / 6 ≤ ‖d‖·m·‖x‖·(x′d)² / 6, where m bounds its third derivative
 * along the way. Summed over rows that is ‖d‖ times a quadratic form, and it shrinks as 1 / √n.
 */
export function logisticTarget(
  design: Design,
  expand: (at: Float64Array) => Expansion,
  mode: Moments,
): Target {
  const { rows, priorPrecision } = design;
  const { centre, covariance } = mode;
  const width = centre.length;
  const { loss, slopes, curvatures } = expand(centre);
  const gradient = weightedSum(rows, slopes);
  const hessian = flatten(crossProduct(rows, width, curvatures));

  // Few draws lie beyond this distance, within which a row with a far-out predictor has almost no third derivative.
  const reach = (2 + 3 / Math.sqrt(width)) * Math.sqrt(covariance.trace());
  const remainderWeights = multiply(rows, centre).map((predictor, row) => {
    const length = rowLength(rows, width, row);
    return (length * Math.min(STEEPEST_CURVATURE, Math.exp(length * reach - Math.abs(predictor)))) / 6;
  });
  const remainder = flatten(crossProduct(rows, width, remainderWeights));

  const step = new Float64Array(width);
  const logPrior = (point: Float64Array) => -quadraticForm(priorPrecision, point) / 2;
  return {
    logDensity: (point) => logPrior(point) - expand(point).loss,
    estimate(point) {
      subtract(point, centre, step);
      const distance = Math.sqrt(dot(step, step));
      return {
        value: logPrior(point) - loss - dot(gradient, step) - quadraticForm(hessian, step) / 2,
        error: distance <= reach ? distance * quadraticForm(remainder, step) : Infinity,
      };
    },
  };
}
