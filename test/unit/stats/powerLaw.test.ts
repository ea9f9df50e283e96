import { histogramOf } from '../../../src/stats/histogram';
import { scaledHurwitzZeta } from '../../../src/stats/hurwitzZeta';
import { fitPowerLaw } from '../../../src/stats/powerLaw';
import { describeWithSharedData, sharedJson, sharedText } from '../../support/shared';

test('the zeta function has its known values', () => {
  expect(scaledHurwitzZeta(2, 1)).toBeCloseTo(Math.PI ** 2 / 6, 12);
  expect(scaledHurwitzZeta(4, 2) / 2 ** 4).toBeCloseTo(Math.PI ** 4 / 90 - 1, 12);
});

test.each([
  ['nothing', []],
  ['only zeros', Array(100).fill(0)],
  ['one value', Array(100).fill(3)],
  ['a short tail', [1, 2, 3, 4, 5]],
])('%s is too little to fit', (_, values) => {
  expect(fitPowerLaw(histogramOf(values))).toBeNull();
});

describeWithSharedData('published power laws', () => {
  test.each(['words', 'terrorism'])('%s', (name) => {
    const file = `data/power-law/${name}.txt`;
    const expected = sharedJson('data/expected.json').powerLaw[file];
    const fit = fitPowerLaw(histogramOf(sharedText(file).trim().split('\n').map(Number)));
    expect(fit).toMatchObject({ xMin: expected.xmin, tailCount: expected.nTail });
    expect(fit.exponent).toBeCloseTo(expected.alpha, 4);
    expect(fit.ksDistance).toBeCloseTo(expected.ks, 5);
  });
});
