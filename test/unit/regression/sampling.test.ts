import fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { mean, sum, variance } from 'simple-statistics';
import { adaptedChains } from '../../../src/stats/mcmc/adaptedChains';
import { drawUntilConverged } from '../../../src/stats/mcmc/drawUntilConverged';
import { randomStream } from '../../../src/stats/random';
import { foldedCheckLoss } from '../../../src/stats/regression/checkLoss';
import { buildDesign } from '../../../src/stats/regression/design';
import { expander, findMode } from '../../../src/stats/regression/findMode';
import { cubicLoss, logisticLoss } from '../../../src/stats/regression/logisticTarget';
import { convergenceWarnings } from '../../../src/stats/regression/summary';
import { expectWithin, normals, range } from './examples';

const streams = (...purpose) => randomStream(1, ...purpose);
const ignore = () => {};
const number = (size) => fc.double({ min: -size, max: size, noNaN: true });

describe('the slice sampler', () => {
  // A gamma distribution with shape 3 has mean 3 and variance 3.
  const logDensity = ([x]) => (x > 0 ? 2 * Math.log(x) - x : -1e6 * (1 - x));
  const poorGuess = { centre: Float64Array.of(8), covariance: new Matrix([[0.5]]) };
  const sample = (target) =>
    drawUntilConverged(adaptedChains(target, poorGuess, 4, streams), 5000, ignore).parameters[0].draws;

  test('draws from a skewed target after a poor first guess', () => {
    const draws = [...sample({ logDensity })];
    expectWithin(mean(draws), 3, 0.08);
    expectWithin(variance(draws), 3, 0.35);
  });

  test('makes the same moves from a biased estimate as from the exact density', () => {
    const estimate = (point) => ({ value: logDensity(point) + 0.3 * Math.sin(point[0]), error: 0.3 });
    expect(sample({ logDensity, estimate })).toEqual(sample({ logDensity }));
  });
});

describe('a run', () => {
  const independent = (centres) =>
    centres.map((centre, chain) => {
      const normal = normals(chain);
      return () => Float64Array.of(centre + normal());
    });

  test('stops at the draws asked for when it has converged', () => {
    const run = drawUntilConverged(independent([0, 0]), 1000, ignore);
    expect(run).toMatchObject({ converged: true, drawsPerChain: 1000 });
    expect(convergenceWarnings('the fit', run)).toEqual([]);
  });

  test('draws more while chains disagree, keeps the earlier draws, and then says so', () => {
    const run = drawUntilConverged(independent([0, 5]), 100, ignore);
    expect([...run.parameters[0].draws]).toEqual(
      independent([0, 5]).flatMap((next) => range(800, () => next()[0])),
    );
    expect(convergenceWarnings('the fit', run)[0]).toMatch(
      /^Not converged: after 800 draws a chain, the fit has an R-hat of 1\.[5-9]/,
    );
  });
});

test('the folded check loss equals the plain sum, near its centre and far from it', () => {
  const point = fc.tuple(number(3), number(3));
  const table = fc.array(fc.tuple(fc.integer({ min: -5, max: 5 }), number(20)), {
    minLength: 1,
    maxLength: 60,
  });
  const level = fc.double({ min: 0.01, max: 0.99, noNaN: true });
  const property = fc.property(
    table,
    level,
    point,
    fc.array(point, { minLength: 1 }),
    (rows, tau, centre, points) => {
      const design = Float64Array.from(rows.flatMap(([, x]) => [1, x]));
      const loss = foldedCheckLoss(
        [{ rows: design, columns: [0, 1], start: 0, end: rows.length }],
        Float64Array.from(rows, ([y]) => y),
        tau,
        Float64Array.from(centre),
      );
      for (const [intercept, slope] of points) {
        const residuals = rows.map(([y, x]) => y - intercept - slope * x);
        const plain = sum(residuals.map((residual) => Math.max(tau * residual, (tau - 1) * residual)));
        expect(loss(Float64Array.of(intercept, slope))).toBeCloseTo(plain, 8);
      }
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each([
  ['light', (value) => value],
  ['heavy', (value) => Math.exp(2 * value)],
])('the logistic estimate keeps within its stated error with a %s-tailed covariate', (_, shape) => {
  const normal = normals('logistic');
  const values = Float64Array.from(range(2000, () => shape(normal())));
  const design = buildDesign(
    [{ name: 'x', values, levels: null }],
    Uint32Array.from(values.keys()),
    'the rows',
  );
  const signs = values.map((value) => Math.sign(value - 2 + 2 * normal()));
  const loss = logisticLoss(signs);
  const expand = (at) => expander(design)(loss, at);
  const mode = findMode(design, expand, new Float64Array(2), 1e-10);
  const estimate = cubicLoss(design.blocks[0].rows, signs, mode);

  const errors = range(200, () => {
    const point = mode.centre.map(
      (value, index) => value + normal() * Math.sqrt(mode.covariance.get(index, index)),
    );
    const { value, error } = estimate(point);
    expectWithin(value, expand(point).loss, error + 1e-9);
    return error;
  });
  expect(errors.filter(Number.isFinite).length).toBeGreaterThan(190);
});
