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

/**
 * The logistic posterior, with an estimate that reads no rows: the Taylor polynomial of degree 3 at the mode.
 *
 * For a step d, a row's remainder is at most m·(x′d)⁴ / 24 ≤ ‖d‖²·m·‖x‖²·(x′d)² / 24, where m bounds its fourth
 * derivative along the way. Summed over rows that is ‖d‖² times a quadratic form, and it shrinks as 1 / n.
 */
export function logisticTarget(
  design: Design,
  expand: (at: Float64Array) => Expansion,
  mode: Moments,
): Target {
  const { rows, prior } = design;
  const { centre, covariance } = mode;
  const width = centre.length;
  const { loss, slopes, curvatures } = expand(centre);
  const gradient = weightedSum(rows, slopes);
  const weightedProducts = (weights: Float64Array) => flatten(crossProduct(rows, width, weights));
  const hessian = weightedProducts(curvatures);
  const predictors = multiply(rows, centre);
  const thirdDerivatives = predictors.map((predictor, row) => -curvatures[row] * Math.tanh(predictor / 2));
  const hessianSlopes = Array.from(centre, (_, column) =>
    weightedProducts(thirdDerivatives.map((derivative, row) => derivative * rows[row * width + column])),
  );

  // Few draws lie beyond this distance, within which a row with a far-out predictor has almost no remainder.
  const reach = (2 + 5 / Math.sqrt(width)) * Math.sqrt(covariance.trace());
  const remainder = weightedProducts(
    predictors.map((predictor, row) => {
      const length = rowLength(rows, width, row);
      return (
        (length ** 2 * Math.min(LARGEST_FOURTH_DERIVATIVE, Math.exp(length * reach - Math.abs(predictor)))) /
        24
      );
    }),
  );

  const step = new Float64Array(width);
  return {
    logDensity: (point) => logPrior(prior, point) - expand(point).loss,
    estimate(point) {
      subtract(point, centre, step);
      const distance = Math.sqrt(dot(step, step));
      const cubic = hessianSlopes.reduce(
        (sum, slope, column) => sum + step[column] * quadraticForm(slope, step),
        0,
      );
      return {
        value:
          logPrior(prior, point) - loss - dot(gradient, step) - quadraticForm(hessian, step) / 2 - cubic / 6,
        error: distance <= reach ? distance ** 2 * quadraticForm(remainder, step) : Infinity,
      };
    },
  };
}
