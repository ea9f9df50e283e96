import type { NetworkMeasures } from './measures';

const MEASURE_WEIGHTS: [keyof NetworkMeasures, number][] = [
  ['inDegreeExponent', 1 / 6],
  ['pathLengthMean', 1 / 12],
  ['pathLengthSd', 1 / 12],
  ['similarityMean', 1 / 6],
  ['similaritySd', 1 / 6],
  ['ageExponent', 1 / 3],
];

/**
 * ε², the weighted mean of the squared relative errors: Eq. 4 of Amancio, Oliveira and Costa (2012).
 * A measure whose observed value is missing or 0 has no relative error; the others' weights are rescaled.
 */
export function squaredError(observed: NetworkMeasures, simulated: NetworkMeasures): number {
  let [sum, totalWeight] = [0, 0];
  for (const [name, weight] of MEASURE_WEIGHTS) {
    const real = observed[name] ?? 0;
    if (Math.abs(real) < 1e-8) continue;
    sum += weight * ((simulated[name]! - real) / real) ** 2;
    totalWeight += weight;
  }
  return sum / totalWeight;
}
