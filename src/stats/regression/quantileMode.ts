import type { Moments } from '../mcmc/moments';
import { sumOfRows } from './blocks';
import { checkLoss, residualsOf } from './checkLoss';
import type { Design } from './design';
import { expander, findMode, type Loss } from './findMode';
import type { ScalePrior } from './options';

export interface QuantileMode extends Moments {
  /** The mean check loss, drawn towards its prior if it has one. It estimates the asymmetric Laplace scale that `covariance` goes with. */
  scale: number;
}

/** In the working basis this needs no matrix to be solved. */
export function leastSquares({ blocks }: Design, response: Float64Array): Float64Array {
  return sumOfRows(blocks, response).map((sum) => sum / response.length);
}

/**
 * The quantile fit, to within a fraction of a posterior standard deviation, and the posterior's rough shape.
 * It rounds off the check loss's corner, and sharpens it by stages until the rounding is as narrow as the posterior.
 * The residuals must not all be zero.
 */
export function quantileMode(
  design: Design,
  response: Float64Array,
  level: number,
  scalePrior: ScalePrior = { shape: 0, scale: 0 },
): QuantileMode {
  const expand = expander(design);
  const narrowest = Math.sqrt(design.terms.length / response.length);
  const meanLosses = (coefficients: Float64Array) => {
    const residuals = residualsOf(design.blocks, response, coefficients);
    return {
      scale: (checkLoss(residuals, level) + scalePrior.scale) / (response.length + scalePrior.shape),
      spread: (2 * checkLoss(residuals, 0.5)) / response.length,
    };
  };

  let centre = leastSquares(design, response);
  let losses = meanLosses(centre);
  for (let rounding = 1; ; rounding = Math.max(rounding / 4, narrowest)) {
    const loss = roundedCheckLoss(response, level, rounding * losses.spread, losses.scale);
    // A stage need only come as close as its own rounding lets it.
    const mode = findMode(design, (at) => expand(loss, at), centre, (rounding / narrowest) ** 2 / 100);
    centre = mode.centre;
    losses = meanLosses(centre);
    if (rounding === narrowest) return { ...mode, scale: losses.scale };
  }
}

/** ρ(r) / σ = (|r| / 2 + (τ − ½)·r) / σ, with √(r² + h²) in place of |r|. */
function roundedCheckLoss(response: Float64Array, level: number, bandwidth: number, scale: number): Loss {
  return (predictors, slopes, curvatures) => {
    let sum = 0;
    for (let row = 0; row < response.length; row++) {
      const residual = response[row] - predictors[row];
      const size = Math.sqrt(residual * residual + bandwidth * bandwidth);
      sum += size / 2 + (level - 0.5) * residual;
      slopes[row] = (0.5 - level - residual / (2 * size)) / scale;
      curvatures[row] = (bandwidth * bandwidth) / (2 * size * size * size * scale);
    }
    return sum / scale;
  };
}
