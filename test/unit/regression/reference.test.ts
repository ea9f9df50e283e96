import { diagnose } from '../../../src/stats/mcmc/diagnostics';
import { describeWithSharedData, sharedJson, sharedRows } from '../../support/shared';
import { expectWithin, fit, term } from './examples';

const CASES = ['sim-500', 'sim-3000', 'hep-th-1997'].flatMap((set) => [`${set}/c0`, `${set}/c3`]);

const PRIORS = {
  quantile: [{ mean: 0, sd: 10 }],
  logistic: [{ mean: 0, sd: 10 }],
  scale: { shape: 0.01, scale: 0.01 },
};
// The Gibbs sampler needs more draws for the same Monte Carlo error, and each is slow, so it gets the smaller cases.
const QUANTILE_CASES = [
  ...CASES.map((name) => [name, 'default settings', { draws: 2000 }]),
  ['sim-500/c3', "the reference's priors", { draws: 2000, priors: PRIORS }],
  ...['sim-500/c0', 'sim-500/c3'].map((name) => [
    name,
    'the Gibbs sampler',
    { draws: 8000, priors: PRIORS, sampler: 'GIBBS' },
  ]),
];

function load(name) {
  const expected = sharedJson('reference/regression/expected.json')[name];
  const rows = sharedRows(`reference/regression/${expected.file}`);
  const column = (key) => [key, rows.map((row) => (row[key] === '' ? NaN : Number(row[key])))];
  return {
    expected,
    table: Object.fromEntries(Object.keys(rows[0]).map(column)),
    covariates: expected.terms.slice(1).map((variable) => term(variable)),
  };
}

/** The margins are about four Monte Carlo errors. */
function expectPosterior(coefficients, { mean, sd, q025, q975, mcse_mean }) {
  expect(coefficients).toHaveLength(mean.length);
  coefficients.forEach((coefficient, index) => {
    const error = sd[index] / Math.sqrt(coefficient.effectiveSampleSize);
    expectWithin(coefficient.mean, mean[index], 4 * Math.hypot(error, mcse_mean[index]));
    expectWithin(coefficient.posteriorSd / sd[index], 1, 0.06);
    expectWithin(coefficient.posteriorLower, q025[index], 0.25 * sd[index]);
    expectWithin(coefficient.posteriorUpper, q975[index], 0.25 * sd[index]);
  });
}

describeWithSharedData('against R and JAGS', () => {
  test.each(QUANTILE_CASES)('the quantile part of %s with %s', async (name, _, options) => {
    const { expected, table, covariates } = load(name);
    const adjusted = sharedJson('reference/regression/adjusted.json')[name];
    // The reference's jittered response, so that both fit the same numbers.
    const { response, quantiles } = expected;
    const result = await fit(table, {
      response,
      responseKind: 'CONTINUOUS',
      covariates,
      quantiles: quantiles.map(({ tau }) => tau),
      ...options,
    });

    expect(result.observations).toBe(expected.n_above);
    quantiles.forEach(({ jags, importance }, level) => {
      const { coefficients, scale } = result.models[0].quantiles[level];
      expectPosterior(coefficients, importance.beta);
      expectPosterior(coefficients, jags.beta);
      expectWithin(scale.mean, importance.sigma.mean, 0.06 * importance.sigma.sd);
      expectWithin(scale.posteriorSd / importance.sigma.sd, 1, 0.04);
      adjusted[level].sigma_fixed.se_adjusted.forEach((error, index) => {
        const { mean, standardError, lower, upper } = coefficients[index];
        expectWithin(standardError / error, 1, 0.14);
        expectWithin((upper - mean) / standardError, 1.96, 0.001);
        expectWithin((mean - lower) / standardError, 1.96, 0.001);
      });
    });
  });

  test.each(CASES)('the logistic part of %s', async (name) => {
    const { expected, table, covariates } = load(name);
    const { models } = await fit(table, {
      covariates: [],
      hurdleCovariates: covariates,
      hurdles: [expected.hurdle],
      draws: 2000,
    });
    expectPosterior(models[0].logistic, expected.logistic.importance.gamma);
    expectPosterior(models[0].logistic, expected.logistic.jags.gamma);
  });

  test.each(['well_mixed', 'autocorrelated', 'shifted'])('the diagnostics of %s chains', (name) => {
    const draws = Float64Array.from(sharedRows('reference/regression/chains.csv'), (row) =>
      Number(row[name]),
    );
    const expected = sharedJson('reference/regression/chains-expected.json')[name];
    const { rHat, bulkEffectiveSize, tailEffectiveSize } = diagnose(draws, 4);
    expect(rHat).toBeCloseTo(expected.rhat, 6);
    expect(bulkEffectiveSize).toBeCloseTo(expected.ess_bulk, 2);
    expect(tailEffectiveSize).toBeCloseTo(expected.ess_tail, 2);
  });
});
