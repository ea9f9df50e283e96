import fc from 'fast-check';
import { findRoot, minimise } from '../../../src/stats/optimise';
import { randomStream } from '../../../src/stats/random';
import { weightedSampler } from '../../../src/stats/weightedSampler';

test('findRoot solves an equation, or gives the nearer end', () => {
  expect(findRoot((x) => Math.exp(x) - 5, 0, 10)).toBeCloseTo(Math.log(5), 8);
  expect(findRoot((x) => x - 20, 0, 10)).toBe(10);
});

test("minimise finds the bottom of Rosenbrock's valley", () => {
  const [x, y] = minimise(([x, y]) => (1 - x) ** 2 + 100 * (y - x * x) ** 2, [-1.2, 1]);
  expect(x).toBeCloseTo(1, 4);
  expect(y).toBeCloseTo(1, 4);
});

test('weightedSampler draws in proportion to the weights', () => {
  const weightLists = fc.array(fc.nat(20), { maxLength: 8 }).filter((weights) => weights.some(Boolean));
  const property = fc.property(weightLists, (weights) => {
    const [draw, random, draws] = [weightedSampler(weights), randomStream(1), 20_000];
    const seen = weights.map(() => 0);
    for (let round = 0; round < draws; round++) seen[draw(random)]++;
    const total = weights.reduce((sum, weight) => sum + weight);
    weights.forEach((weight, at) =>
      expect(Math.abs(seen[at] / draws - weight / total)).toBeLessThanOrEqual(weight && 0.015),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
