import { randomGamma } from 'd3-random';
import { adaptedChains, type Streams } from '../mcmc/adaptedChains';
import type { Chain } from '../mcmc/ellipticalSlice';
import { multiply, quadraticForm } from '../mcmc/linear';
import { foldedCheckLoss } from './checkLoss';
import { quantileMode } from './quantileMode';
import type { QuantileProblem } from './quantileProblem';

/** Both parameters of the scale's inverse gamma prior, with the median fit's mean check loss as the unit. */
const SCALE_PRIOR = 0.01;

/** Starts chains on the posterior of one quantile under the asymmetric Laplace likelihood: Yu and Moyeed (2001). */
export function quantileSampler(problem: QuantileProblem, level: number, streams: Streams) {
  const { design, response, responseCentre, responseScale, medianLoss } = problem;
  const mode = quantileMode(design, response, level);
  const loss = foldedCheckLoss(design.rows, response, level, mode.centre);
  const logPrior = (point: Float64Array) => -quadraticForm(design.priorPrecision, point) / 2;

  return {
    /** Each draw is the coefficients and then the scale, in the user's units. */
    posteriorChains(count: number): Chain[] {
      // Given the coefficients the scale is inverse gamma, so it is integrated out and drawn afterwards.
      const shape = response.length + SCALE_PRIOR;
      const rate = (point: Float64Array) => loss(point) + SCALE_PRIOR * medianLoss;
      const logDensity = (point: Float64Array) => logPrior(point) - shape * Math.log(rate(point));
      const width = design.terms.length;
      const toOriginal = design.toOriginal.map((entry) => entry * responseScale);
      return adaptedChains({ logDensity }, mode, count, streams).map((next, chain) => {
        const gamma = randomGamma.source(streams('scale', chain))(shape);
        const draw = new Float64Array(width + 1);
        const coefficients = draw.subarray(0, width);
        return () => {
          const point = next();
          multiply(toOriginal, point, coefficients);
          draw[0] += responseCentre;
          draw[width] = (responseScale * rate(point)) / gamma();
          return draw;
        };
      });
    },

    /** Each draw is the working coefficients, with the scale held at the median fit's mean check loss. */
    fixedScaleChains(count: number): Chain[] {
      const logDensity = (point: Float64Array) => logPrior(point) - loss(point) / medianLoss;
      const guess = { centre: mode.centre, covariance: mode.covariance.clone().mul(medianLoss / mode.scale) };
      return adaptedChains({ logDensity }, guess, count, (...purpose) => streams('fixed scale', ...purpose));
    },
  };
}
