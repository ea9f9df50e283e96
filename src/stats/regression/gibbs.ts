import { randomGamma, randomNormal } from 'd3-random';
import type { Streams } from '../mcmc/adaptedChains';
import type { Chain } from '../mcmc/ellipticalSlice';
import { cholesky, flatten, multiply } from '../mcmc/linear';
import type { Random } from '../random';
import { predictorsOf, productOfRows, sumOfRows } from './blocks';
import { solvePositive } from './findMode';
import { priorGradient, priorPrecision } from './priors';
import type { QuantileMode } from './quantileMode';
import type { QuantileProblem } from './quantileProblem';

const BURN_IN = 500;
/** As a share of its usual size. A smaller latent value would give one row a weight that rounds the others away. */
const LEAST_LATENT = 1e-10;

/**
 * The Gibbs sampler of Kozumi and Kobayashi (2011), doi:10.1080/00949655.2010.496117.
 * With q = τ(1 − τ), a row is Normal with mean x′β + θv and variance 2σv / q, where its latent v is exponential
 * with mean σ. Each draw is the working coefficients and then the working scale.
 */
export function gibbsChains(
  { design, response, scalePrior }: QuantileProblem,
  level: number,
  mode: QuantileMode,
  count: number,
  streams: Streams,
): Chain[] {
  const { blocks, prior } = design;
  const width = design.terms.length;
  const q = level * (1 - level);
  const theta = (1 - 2 * level) / q;
  const precisionOfPrior = priorPrecision(prior);
  const slopeOfPrior = priorGradient(prior, new Float64Array(width));
  const startRoot = flatten(cholesky(mode.covariance).lowerTriangularMatrix);
  // A sweep fills these before it reads them, so the chains can share them.
  const [fitted, weights, weightedResponse] = Array.from(
    { length: 3 },
    () => new Float64Array(response.length),
  );

  return Array.from({ length: count }, (_, chain) => {
    const random = streams('gibbs', chain);
    const normal = randomNormal.source(random)();
    const gamma = randomGamma.source(random)(scalePrior.shape + 1.5 * response.length);
    const noise = (root: Float64Array) => multiply(root, mode.centre.map(normal));
    // Twice as dispersed as the posterior, so that R-hat can tell chains that fail to meet.
    const start = noise(startRoot).map((offset, index) => mode.centre[index] + 2 * offset);
    const draw = Float64Array.of(...start, mode.scale);
    const coefficients = draw.subarray(0, width);

    function sweep() {
      const spread = q * draw[width];
      let rate = scalePrior.scale;
      predictorsOf(blocks, coefficients, fitted);
      for (let row = 0; row < response.length; row++) {
        const residual = response[row] - fitted[row];
        const latent = drawLatent(q * Math.abs(residual), spread, normal(), random);
        weights[row] = q / (2 * latent);
        weightedResponse[row] = weights[row] * (response[row] - theta * latent);
        rate += latent + (weights[row] * (residual - theta * latent) ** 2) / 2;
      }
      const scale = (draw[width] = rate / gamma());

      const precision = productOfRows(blocks, weights).div(scale).add(precisionOfPrior);
      // Noise with the precision as its covariance has the inverse as its covariance once it is solved for.
      const offsets = noise(flatten(cholesky(precision).lowerTriangularMatrix));
      const pull = sumOfRows(blocks, weightedResponse).map(
        (sum, index) => sum / scale - slopeOfPrior[index] + offsets[index],
      );
      coefficients.set(solvePositive(precision, pull));
      return draw;
    }
    for (let done = 0; done < BURN_IN; done++) sweep();
    return sweep;
  });
}

/**
 * The reciprocal of an inverse Gaussian with mean 1 / `size` and shape 1 / (2·`spread`): Michael, Schucany and
 * Haas (1976). Written for the reciprocal, it neither subtracts nor divides by a residual, which may be zero.
 */
export function drawLatent(size: number, spread: number, normal: number, random: Random): number {
  const half = spread * normal * normal;
  const larger = size + half + Math.sqrt(half * (half + 2 * size));
  const latent = random() * (larger + size) <= larger ? larger : (size * size) / larger;
  return Math.max(latent, LEAST_LATENT * spread);
}
