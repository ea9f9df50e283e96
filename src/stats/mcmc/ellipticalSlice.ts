import { randomGamma, randomNormal } from 'd3-random';
import type { Random } from '../random';
import { cholesky, dot, flatten, multiply } from './linear';
import type { Moments } from './moments';

/** A value that is known to lie within `error` of `value`. */
export interface Estimate {
  value: number;
  error: number;
}

/** A distribution to draw from, known up to a constant. */
export interface Target {
  logDensity(point: Float64Array): number;
  /** A quicker log density. The exact one is used whenever the error could change a move, so draws stay exact. */
  estimate?(point: Float64Array): Estimate;
}

/** Gives a Markov chain's next draw, in an array that the following call may overwrite. */
export type Chain = () => Float64Array;

/** A bracket this narrow holds only the current point, give or take rounding. */
const NARROWEST_BRACKET = 1e-12;

/**
 * Generalised elliptical slice sampling: Nishihara, Murray and Adams (2014).
 * The target is written as a multivariate t with the given centre and covariance, times a remainder.
 * Any t leaves the chain exact; the closer it is to the target, the more independent the draws.
 * The chain starts from a point twice as dispersed as the t, so that R-hat can tell chains that fail to meet.
 */
export function ellipticalSliceChain(target: Target, { centre, covariance }: Moments, random: Random): Chain {
  const size = centre.length;
  // Tails heavier than the target's, but not so heavy that in many dimensions most proposals miss its shell.
  const freedom = 2 + 2 * size;
  const shape = (freedom + size) / 2;
  const normal = randomNormal.source(random)();
  const gamma = randomGamma.source(random)(shape);
  const root = flatten(cholesky(covariance).lowerTriangularMatrix.mul(Math.sqrt(1 - 2 / freedom)));

  // `position` and `direction` span the ellipse where the t is spherical; the offsets are their images under `root`.
  const position = centre.map(() => 2 * normal());
  const offset = multiply(root, position);
  const point = centre.map((value, index) => value + offset[index]);
  const [direction, directionOffset, proposal] = Array.from({ length: 3 }, () => new Float64Array(size));

  const exact = (at: Float64Array): Estimate => ({ value: target.logDensity(at), error: 0 });
  const estimate = (at: Float64Array) => target.estimate?.(at) ?? exact(at);
  let current = estimate(point);

  function acceptsProposal(leastGain: number): boolean {
    let proposed = estimate(proposal);
    const isSettled = () =>
      Math.abs(proposed.value - current.value - leastGain) >= proposed.error + current.error;
    if (proposed.error !== 0 && !isSettled()) proposed = exact(proposal);
    if (current.error !== 0 && !isSettled()) current = exact(point);
    if (!(proposed.value - current.value > leastGain)) return false;
    current = proposed;
    return true;
  }

  function move(cosine: number, sine: number) {
    for (let index = 0; index < size; index++) {
      position[index] = position[index] * cosine + direction[index] * sine;
      offset[index] = offset[index] * cosine + directionOffset[index] * sine;
      point[index] = proposal[index];
    }
  }

  return () => {
    const positionSquared = dot(position, position);
    const spread = Math.sqrt((freedom + positionSquared) / 2 / gamma());
    for (let index = 0; index < size; index++) direction[index] = spread * normal();
    multiply(root, direction, directionOffset);
    const directionSquared = dot(direction, direction);
    const overlap = dot(position, direction);
    const logHeight = Math.log(1 - random());

    let angle = 2 * Math.PI * random();
    let [low, high] = [angle - 2 * Math.PI, angle];
    while (high - low > NARROWEST_BRACKET) {
      const cosine = Math.cos(angle);
      const sine = Math.sin(angle);
      for (let index = 0; index < size; index++) {
        proposal[index] = centre[index] + offset[index] * cosine + directionOffset[index] * sine;
      }
      const squared =
        positionSquared * cosine ** 2 + 2 * overlap * cosine * sine + directionSquared * sine ** 2;
      const gainOfT = shape * Math.log((freedom + positionSquared) / (freedom + squared));
      if (acceptsProposal(logHeight + gainOfT)) {
        move(cosine, sine);
        break;
      }
      if (angle < 0) low = angle;
      else high = angle;
      angle = low + (high - low) * random();
    }
    return point;
  };
}
