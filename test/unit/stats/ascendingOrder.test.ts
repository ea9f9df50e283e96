import fc from 'fast-check';
import { ascendingOrder } from '../../../src/stats/ascendingOrder';

test.each([
  ['any numbers', fc.double({ noNaN: true })],
  ['spread numbers', fc.integer().map((value) => value / 7)],
  ['many ties', fc.integer({ min: 0, max: 3 })],
])('the order of %s is that of a stable sort', (_, value) => {
  const property = fc.property(fc.array(value, { maxLength: 300, size: 'max' }), (values) => {
    const sorted = (positions) =>
      positions.sort((a, b) => Number(values[a] > values[b]) - Number(values[a] < values[b]));
    expect([...ascendingOrder(Float64Array.from(values))]).toEqual(sorted([...values.keys()]));
    expect([...ascendingOrder(Float64Array.from(values), (a, b) => b - a)]).toEqual(
      sorted([...values.keys()].reverse()),
    );
  });
  fc.assert(property, { seed: 1 });
});
