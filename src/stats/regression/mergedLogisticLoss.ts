import { ascendingOrder } from '../ascendingOrder';
import { dot, multiply } from '../mcmc/linear';

/**
 * The logistic loss as a function of the coefficients, without the derivatives that only finding the mode needs.
 * Equal rows are read once. Papers' covariates are mostly small counts, so a year often has only hundreds that differ.
 */
export function mergedLogisticLoss(rows: Float64Array, signs: Float64Array) {
  const width = rows.length / signs.length;
  const signed = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) signed[at] = signs[Math.floor(at / width)] * rows[at];
  const { distinct, counts } = distinctRows(signed, width);
  return {
    rowCount: counts.length,
    at: (coefficients: Float64Array) => lossOf(distinct, counts, coefficients),
  };
}

function distinctRows(rows: Float64Array, width: number) {
  // Equal rows have equal sums, under any weights. With these, other rows seldom do.
  const sums = multiply(
    rows,
    new Float64Array(width).map((_, column) => Math.sin(column + 1)),
  );
  const distinct = new Float64Array(rows.length);
  const counts: number[] = [];
  for (const row of ascendingOrder(sums)) {
    const end = counts.length * width;
    let same = 0;
    while (end > 0 && same < width && rows[row * width + same] === distinct[end - width + same]) same++;
    if (same === width) counts[counts.length - 1]++;
    else {
      distinct.set(rows.subarray(row * width, (row + 1) * width), end);
      counts.push(1);
    }
  }
  return { distinct: distinct.slice(0, counts.length * width), counts: Uint32Array.from(counts) };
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
