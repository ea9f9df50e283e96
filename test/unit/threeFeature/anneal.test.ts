import fc from 'fast-check';
import { anneal } from '../../../src/models/threeFeature/anneal';
import { RULES } from '../../../src/models/threeFeature/rules';
import { randomStream } from '../../../src/stats/random';

const distance = (a, b) => Math.max(...RULES.map((rule) => Math.abs(a[rule] - b[rule])));

test('annealing finds the bottom of a bowl anywhere among the weights, and never leaves them', async () => {
  const shares = fc.nat(40);
  await fc.assert(
    fc.asyncProperty(shares, shares, fc.nat(), async (one, other, seed) => {
      const [low, high] = [Math.min(one, other) / 40, Math.max(one, other) / 40];
      const bottom = { topology: low, content: high - low, age: 1 - high };
      const errorOf = async (weights) => {
        expect(Math.min(...Object.values(weights))).toBeGreaterThanOrEqual(0);
        expect(weights.topology + weights.content + weights.age).toBeCloseTo(1, 12);
        return RULES.reduce((sum, rule) => sum + (weights[rule] - bottom[rule]) ** 2, 0.01);
      };
      const { weights } = await anneal(RULES, errorOf, randomStream(seed));
      expect(distance(weights, bottom)).toBeLessThan(1e-9);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('it climbs while hot and settles when cold', async () => {
  const errorOf = async ({ topology }) => 1 + Math.abs(topology - 0.3);
  const { trace } = await anneal(['topology', 'age'], errorOf, randomStream(1));
  const climbs = trace.filter((step, at) => at > 0 && step.squaredError > trace[at - 1].squaredError);
  expect(climbs.length).toBeGreaterThan(5);
  expect(trace.at(-1)).toMatchObject({ topology: 0.3, content: 0, age: 0.7, leastSquaredError: 1 });
});
