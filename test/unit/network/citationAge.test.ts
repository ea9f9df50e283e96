import { citationAges, periodsOf } from '../../../src/network/distributions/citationAge';
import { truncatedPowerLawExponent } from '../../../src/stats/powerLaw/truncatedPowerLaw';
import { everyPaper, networkOf } from '../threeFeature/networks';

test.each([
  [9, 'MONTH', 21],
  [8, 'YEAR', 1],
])('with months for %i of 10 papers, March 1998 to 1999 is in units of %s: %i', (withMonths, unit, age) => {
  const network = networkOf(
    Array.from({ length: 10 }, (_, at) => ({
      date: at < withMonths ? 19980300 : 19990000,
      references: at === 9 ? [0] : [],
    })),
  );
  const timeline = periodsOf(network, everyPaper(network));
  expect(timeline.unit).toBe(unit);
  expect(citationAges(network.references, timeline.periods)).toEqual({ values: [age], counts: [1] });
});

test.each([
  [[36, 9, 4], 2],
  [[5, 5, 5], 0],
  [[1, 2, 3], -1],
])('ages 1, 2 and 3 in the proportions %j have the exponent %i', (counts, exponent) => {
  expect(truncatedPowerLawExponent({ values: [1, 2, 3], counts })).toBeCloseTo(exponent, 7);
});

test('a single positive age has no exponent', () => {
  expect(truncatedPowerLawExponent({ values: [0, 4], counts: [3, 3] })).toBeNull();
});
