import { ascendingOrder } from '../ascendingOrder';
import { dot, multiply } from '../mcmc/linear';
import { rowsWhere } from './dataset';

/**
 * The logistic loss as a function of the coefficients, without the derivatives that only finding the mode needs.
 * Equal rows are read once. Papers' covariates are mostly small counts, so a year often has only hundreds that differ.
 */
export function mergedLogisticLoss(rows: Float64Array, signs: Float64Array) {
  const { distinct, counts } = distinctRows(rows, signs);
  return {
    rowCount: counts.length,
    at: (coefficients: Float64Array) => lossOf(distinct, counts, coefficients),
  };
}

/** Each row times its sign, once, and how often it occurs. */
function distinctRows(rows: Float64Array, signs: Float64Array) {
  const width = rows.length / signs.length;
  const entry = (row: number, column: number) => signs[row] * rows[row * width + column];
  const areEqual = (first: number, second: number) => {
    let same = 0;
    while (same < width && entry(first, same) === entry(second, same)) same++;
    return same === width;
  };
  // Equal rows have equal sums, under any weights. With these, other rows seldom do.
  const sums = multiply(
    rows,
    new Float64Array(width).map((_, column) => Math.sin(column + 1)),
  );
  for (let row = 0; row < sums.length; row++) sums[row] *= signs[row];
  const order = ascendingOrder(sums);
  const starts = rowsWhere(order.length, (place) => place === 0 || !areEqual(order[place - 1], order[place]));
  const distinct = new Float64Array(starts.length * width);
  starts.forEach((start, row) => {
    for (let column = 0; column < width; column++)
      distinct[row * width + column] = entry(order[start], column);
  });
  return { distinct, counts: starts.map((start, row) => (starts[row + 1] ?? order.length) - start) };
}

function lossOf(rows: Float64Array, counts: Uint32Array, coefficients: Float64Array): number {
  let sum = 0;
  // Rows that occur once share a logarithm.
  let product = 1;
  for (let row = 0; row < counts.length; row++) {
    const margin = dot(rows, coefficients, row * coefficients.length);
    const size = Math.abs(margin);
    const odds = Math.exp(-size);
    sum += (counts[row] * (size - margin)) / 2;
    if (counts[row] > 1) sum += counts[row] * Math.log1p(odds);
    else product *= 1 + odds;
    if (product > 1e300) {
      sum += Math.log(product);
      product = 1;
    }
  }
  return sum + Math.log(product);
}
