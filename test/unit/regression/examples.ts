import { randomNormal } from 'd3-random';
import { randomStream } from '../../../src/stats/random';
import { createDataset } from '../../../src/stats/regression/dataset';
import { fitHurdleRegression } from '../../../src/stats/regression/fitHurdleRegression';
import { inlineWork } from '../../support/inlineWork';

export const term = (variable, transform = 'NONE') => ({ variable, transform });

export const range = (length, value) => Array.from({ length }, (_, row) => value(row));

export const normals = (...purpose) => randomNormal.source(randomStream(1, ...purpose))();

/** Counts whose logarithm rises by 0.5 with x and has nothing to do with z. */
export function counts(length = 300) {
  const normal = normals('counts');
  const [x, z] = [range(length, () => normal()), range(length, () => normal())];
  return { x, z, y: x.map((value) => Math.floor(Math.exp(1.7 + 0.5 * value + normal()))) };
}

/** Fits y on x at the median, above hurdle 3, unless the options say otherwise. */
export function fit(table, { ids = undefined, work = inlineWork, ...options } = {}) {
  const columns = new Map();
  for (const name in table)
    columns.set(name, typeof table[name][0] === 'string' ? table[name] : Float64Array.from(table[name]));
  const defaults = {
    response: 'y',
    responseKind: 'COUNT',
    covariates: [term('x')],
    hurdles: [3],
    quantiles: [0.5],
    quantileScale: 'ABOVE_HURDLE',
    chains: 4,
    draws: 500,
    seed: 1,
  };
  return fitHurdleRegression(
    createDataset(columns, ids && ((row) => ids[row])),
    { ...defaults, ...options },
    work,
  );
}

export function expectWithin(actual, expected, margin) {
  expect(actual).toBeGreaterThanOrEqual(expected - margin);
  expect(actual).toBeLessThanOrEqual(expected + margin);
}
