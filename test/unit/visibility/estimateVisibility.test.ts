import { PAPER_POPULATION } from '../../../src/models/visibility/design';
import { estimateVisibility } from '../../../src/models/visibility/estimateVisibility';
import { simulateVisibilityNetwork } from '../../../src/models/visibility/visibilityNetwork';

const design = { ...PAPER_POPULATION, model: 'DBPREF', references: 5, years: 8 };

test('intervals cover a planted 2 : 1', () => {
  const runs = Array.from(
    { length: 100 },
    (_, seed) => estimateVisibility(simulateVisibilityNetwork({ design, seed }))[1],
  );
  expect(runs.filter(({ lower, upper }) => lower <= 0.5 && upper >= 0.5).length).toBeGreaterThanOrEqual(88);
});

test('without links there is no estimate', () => {
  expect(estimateVisibility(simulateVisibilityNetwork({ design: { ...design, years: 1 }, seed: 1 }))).toEqual(
    [null, null],
  );
});
