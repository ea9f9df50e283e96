import { mean } from 'simple-statistics';
import { randomStream } from '../../../src/stats/random';
import { drawLatent } from '../../../src/stats/regression/gibbs';
import { counts, expectWithin, fit, normals, range } from './examples';

// The reciprocal of an inverse Gaussian (μ, λ) has mean 1/μ + 1/λ.
test.each([0, 1e-300, 0.5, 1e8])(
  'the latent value for a residual of size %d is positive, with the right mean',
  (size) => {
    const [normal, random] = [normals('latent'), randomStream(1, 'latent choice')];
    const draws = range(50_000, () => drawLatent(size, 0.25, normal(), random));
    expectWithin(mean(draws) / (size + 0.5), 1, 0.03);
    expect(drawLatent(size, 0.25, 0, random)).toBeGreaterThan(0);
  },
);

test.each([
  [
    'a long chain on tied values',
    { x: range(40, (row) => row % 2), y: range(40, (row) => row % 3) },
    { responseKind: 'CONTINUOUS', draws: 30_000 },
  ],
  ['a large table', counts(20_000), { hurdles: [null], draws: 400 }],
])('the Gibbs sampler agrees with the default on %s', async (_, table, options) => {
  const fitBy = async (sampler) =>
    (await fit(table, { ...options, chains: 1, sampler })).models[0].quantiles[0];
  const [gibbs, slice] = [await fitBy('GIBBS'), await fitBy('SLICE')];
  expect(gibbs.scale.mean).not.toBe(slice.scale.mean);
  [...slice.coefficients, slice.scale].forEach(({ mean, posteriorSd, effectiveSampleSize }, index) => {
    const other = gibbs.coefficients[index] ?? gibbs.scale;
    expectWithin(
      other.mean,
      mean,
      4 * posteriorSd * Math.sqrt(1 / effectiveSampleSize + 1 / other.effectiveSampleSize),
    );
  });
});
