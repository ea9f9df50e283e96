// Prints the share of 95 % intervals that cover the truth at each quantile. It runs the built code in a process of
// its own, because Jest's sandbox slows numerical loops.
import { randomNormal } from 'd3-random';
import { mean } from 'simple-statistics';
import { randomStream } from '../../../dist/stats/random';
import { createDataset } from '../../../dist/stats/regression/dataset';
import { fitHurdleRegression } from '../../../dist/stats/regression/fitHurdleRegression';
import { inlineWork } from '../../support/inlineWork';

const [ROWS, REPLICATES] = [1000, 500];
const NORMAL_QUANTILES = new Map([
  [0.25, -0.67449],
  [0.5, 0],
  [0.9, 1.281552],
]);
const OPTIONS = {
  response: 'y',
  responseKind: 'CONTINUOUS',
  covariates: ['x', 'z'].map((variable) => ({ variable, transform: 'NONE' })),
  hurdles: [null],
  quantiles: [...NORMAL_QUANTILES.keys()],
  quantileScale: 'ABOVE_HURDLE',
  // One short chain adds a little noise to each mean. The run for the standard errors keeps its default length.
  chains: 1,
  draws: 300,
};

/** y = 1 + x + z / 2 + (a + b·x)·e for a Normal e, so every quantile is linear and known. */
async function measureCoverage([name, a, b]) {
  const normal = randomNormal.source(randomStream(1, 'coverage', name))();
  const uniform = randomStream(1, 'coverage x', name);
  const column = (value) => new Float64Array(ROWS).map(value);
  const covered = OPTIONS.quantiles.map(() => []);
  for (let seed = 1; seed <= REPLICATES; seed++) {
    const [x, z] = [column(() => 4 * uniform()), column(() => normal())];
    const y = x.map((value, row) => 1 + value + z[row] / 2 + (a + b * value) * normal());
    const data = createDataset(new Map(Object.entries({ x, y, z })));
    const { models } = await fitHurdleRegression(data, { ...OPTIONS, seed }, inlineWork);
    models[0].quantiles.forEach(({ quantile, coefficients }, level) => {
      const e = NORMAL_QUANTILES.get(quantile);
      const truth = [1 + a * e, 1 + b * e, 0.5];
      covered[level].push(
        ...coefficients.map(({ lower, upper }, at) => Number(lower <= truth[at] && truth[at] <= upper)),
      );
    });
  }
  console.log(JSON.stringify(covered.map((hits) => mean(hits))));
}

void measureCoverage(JSON.parse(process.argv[2]));
