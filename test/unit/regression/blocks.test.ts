import { Matrix } from 'ml-matrix';
import { sum } from 'simple-statistics';
import { multiply } from '../../../src/stats/mcmc/linear';
import { randomStream } from '../../../src/stats/random';
import { productOfRows } from '../../../src/stats/regression/blocks';
import { foldedCheckLoss } from '../../../src/stats/regression/checkLoss';
import { buildDesign } from '../../../src/stats/regression/design';
import { expander, findMode } from '../../../src/stats/regression/findMode';
import { logisticLoss, logisticTarget } from '../../../src/stats/regression/logisticTarget';
import { logPrior } from '../../../src/stats/regression/priors';
import { expectWithin, fit, normals, range, term } from './examples';

const [ROWS, WIDTH] = [3000, 6];
const [normal, uniform] = [normals('blocks'), randomStream(1, 'blocks')];
const choices = (...values) => range(ROWS, () => values[Math.floor(uniform() * values.length)]);
// Level 1 of `wide` holds most rows, so its indicator is centred on 1.
const [narrow, wide, x] = [choices(0, 0, 1), choices(0, 1, 1, 1, 1, 2, 3), choices(1, 2, 3, 5, 8, 40)];
const design = buildDesign(
  [
    { name: 'narrow', values: Float64Array.from(narrow), levels: ['a', 'b'] },
    { name: 'wide', values: Float64Array.from(wide), levels: ['a', 'b', 'c', 'd'] },
    { name: 'x', values: Float64Array.from(x), levels: null },
  ],
  Uint32Array.from(x.keys()),
  'the rows',
);
const pointNear = (centre, spread) => centre.map((value) => value + spread * normal());

/** From the covariates as given, in the design's order of rows. */
function plainPredictors(point) {
  const [intercept, ofNarrow, b, c, d, slope] = multiply(design.toOriginal, point);
  return [...design.observations].map(
    (row) => intercept + ofNarrow * narrow[row] + [0, b, c, d][wide[row]] + slope * x[row],
  );
}

test('a design has a block for each level of its widest category, and X′X is n times the identity', () => {
  expect(design.blocks.map(({ columns }) => columns)).toEqual(range(4, (level) => [level, 4, 5]));
  expect(productOfRows(design.blocks).div(ROWS).sub(Matrix.eye(WIDTH)).norm()).toBeLessThan(1e-10);
});

test('the check loss over blocks equals the plain sum', () => {
  const response = Float64Array.from(range(ROWS, () => normal()));
  const centre = pointNear(new Float64Array(WIDTH), 0.1);
  const loss = foldedCheckLoss(design.blocks, response, 0.8, centre);
  for (const spread of [0, 0.01, 3, 0.1]) {
    const point = pointNear(centre, spread);
    const residuals = plainPredictors(point).map((fitted, row) => response[row] - fitted);
    expect(loss(point)).toBeCloseTo(sum(residuals.map((each) => Math.max(0.8 * each, -0.2 * each))), 7);
  }
});

test('the logistic density over blocks of repeated rows equals the plain sum, and its estimate keeps within its error', () => {
  // Events are rare in the last level, where the polynomial fits badly.
  const signs = Float64Array.from(design.observations, (row) =>
    uniform() < (wide[row] === 3 ? 0.01 : 0.4) ? 1 : -1,
  );
  const mode = findMode(
    design,
    (at) => expander(design)(logisticLoss(signs), at),
    new Float64Array(WIDTH),
    1e-10,
  );
  const target = logisticTarget(design, signs, mode);
  for (const spread of range(30, (index) => 0.01 * 1.2 ** index)) {
    const point = pointNear(mode.centre, spread);
    const losses = plainPredictors(point).map((logOdds, row) => Math.log1p(Math.exp(-signs[row] * logOdds)));
    const plain = logPrior(design.prior, point) - sum(losses);
    expect(target.logDensity(point)).toBeCloseTo(plain, 7);
    const { value, error } = target.estimate(point);
    expectWithin(value, plain, error + 1e-7);
  }
});

test.each(['SLICE', 'GIBBS'])(
  'a category gives the fit of its indicators as numbers, with the %s sampler',
  async (sampler) => {
    const noise = normals('indicators');
    const group = wide.slice(0, 400);
    const y = group.map((level) => Math.floor(Math.exp(1.5 + 0.4 * level + noise())));
    const indicators = Object.fromEntries(
      [1, 2, 3].map((level) => [`is${level}`, group.map((each) => Number(each === level))]),
    );
    const coefficients = async (covariates) => {
      const table = { y, group, x: x.slice(0, 400), ...indicators };
      const { models } = await fit(table, {
        covariates: [term('x'), ...covariates],
        ids: range(400, String),
        sampler,
        draws: 1000,
      });
      return [...models[0].logistic, ...models[0].quantiles[0].coefficients];
    };
    const expected = await coefficients(Object.keys(indicators).map((name) => term(name)));
    (await coefficients([term('group', 'CATEGORY')])).forEach(({ mean, posteriorSd }, at) => {
      expectWithin(mean, expected[at].mean, 0.2 * posteriorSd);
      expectWithin(posteriorSd / expected[at].posteriorSd, 1, 0.15);
    });
  },
);
