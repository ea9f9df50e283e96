import { dot, multiply, rowLength, subtract, weightedSum } from '../mcmc/linear';
import { rowsWhere } from './observations';

/** The sum of ρ(r) = r·(τ − [r < 0]), which the τ quantile minimises: Koenker and Bassett (1978). */
export function checkLoss(residuals: Float64Array, level: number): number {
  let sum = 0;
  for (let row = 0; row < residuals.length; row++)
    sum += residuals[row] * (residuals[row] < 0 ? level - 1 : level);
  return sum;
}

export function residualsOf(
  rows: Float64Array,
  response: Float64Array,
  coefficients: Float64Array,
): Float64Array {
  const fitted = multiply(rows, coefficients);
  return subtract(response, fitted, fitted);
}

/**
 * The exact check loss as a function of the coefficients, from about √n rows when they are near `centre`.
 *
 * While a residual keeps its sign its loss is linear, so all rows fold into one linear term, and only those that
 * change sign need a correction. A residual r cannot do so within a distance |r| / ‖x‖ of the centre, its clearance.
 */
export function foldedCheckLoss(
  rows: Float64Array,
  response: Float64Array,
  level: number,
  centre: Float64Array,
) {
  const width = centre.length;
  const residuals = residualsOf(rows, response, centre);
  const lossAtCentre = checkLoss(residuals, level);
  const gradient = weightedSum(
    rows,
    residuals.map((residual) => (residual < 0 ? 1 - level : -level)),
  );
  const clearances = residuals.map((residual, row) => Math.abs(residual) / rowLength(rows, width, row));

  /** The rows with a clearance below `reach`, least first, signed so that each residual is positive. */
  function gather(reach: number) {
    const order = rowsWhere(clearances.length, (row) => clearances[row] < reach);
    order.sort((first, second) => clearances[first] - clearances[second]);
    const stride = width + 2;
    const packed = new Float64Array(order.length * stride);
    order.forEach((row, place) => {
      const sign = residuals[row] < 0 ? -1 : 1;
      packed[place * stride] = clearances[row];
      packed[place * stride + 1] = sign * residuals[row];
      for (let column = 0; column < width; column++)
        packed[place * stride + 2 + column] = sign * rows[row * width + column];
    });
    return { reach, packed };
  }

  let near = { reach: 0, packed: new Float64Array(0) };
  const step = new Float64Array(width);
  const latest = centre.slice();
  let latestLoss = lossAtCentre;
  return (coefficients: Float64Array): number => {
    // A sampler asks again about the point that it has just accepted.
    if (latest.every((value, index) => value === coefficients[index])) return latestLoss;
    latest.set(coefficients);
    subtract(coefficients, centre, step);
    const distance = Math.sqrt(dot(step, step));
    if (distance > near.reach) near = gather(2 * distance);
    latestLoss = lossAtCentre + dot(gradient, step) + overshoot(near.packed, step, distance);
    return latestLoss;
  };
}

/** How far the packed rows' residuals pass zero, in total. Each is a clearance, a residual and the covariates. */
function overshoot(packed: Float64Array, step: Float64Array, distance: number): number {
  let twiceTotal = 0;
  for (let start = 0; start < packed.length && packed[start] < distance; start += step.length + 2) {
    const beyond = dot(packed, step, start + 2) - packed[start + 1];
    // Twice max(0, beyond), without a branch that the processor would guess wrongly.
    twiceTotal += beyond + Math.abs(beyond);
  }
  return twiceTotal / 2;
}
