import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { quickselect } from 'simple-statistics';
import { UserError } from '../../errors';
import { listed, quoted } from '../../wording';
import { crossProduct, flatten, multiply } from '../mcmc/linear';
import { sharedArray } from '../sharedArray';
import { coefficientNames, type Covariate } from './covariate';
import { defaultPrior, type NormalPrior } from './priors';

/** A column is collinear when the ones before it leave less than this share of its sum of squares. */
const LEAST_UNEXPLAINED = 1e-10;

/**
 * A design matrix in the working basis, where X′X is n times the identity.
 * There a step of one length moves the fit equally in any direction, whatever the covariates' units and correlations.
 * All matrices are flat and row-major.
 */
export interface Design {
  terms: string[];
  rows: Float64Array;
  prior: NormalPrior;
  /** Takes working coefficients to those of the centred and scaled covariates. */
  toStandardised: Float64Array;
  /** Takes working coefficients to those of the covariates as given. */
  toOriginal: Float64Array;
}

/** The design of the given observations, which `place` describes in messages. */
export function buildDesign(covariates: Covariate[], observations: Uint32Array, place: string): Design {
  const terms = coefficientNames(covariates);
  const width = terms.length;
  const rows = sharedArray(Float64Array, observations.length * width).fill(1);
  const unstandardise = Matrix.eye(width);
  let column = 0;
  for (const values of columnsOf(covariates, observations, place)) {
    column++;
    const { centre, scale } = robustScale(values);
    for (let row = 0; row < values.length; row++) rows[row * width + column] = (values[row] - centre) / scale;
    unstandardise.set(column, column, 1 / scale).set(0, column, -centre / scale);
  }

  const whitening = inverse(checkedRoot(crossProduct(rows, width).div(observations.length), terms, place));
  const flatWhitening = flatten(whitening);
  const whitened = new Float64Array(width);
  for (let start = 0; start < rows.length; start += width) {
    rows.set(multiply(flatWhitening, rows.subarray(start, start + width), whitened), start);
  }
  const toStandardised = whitening.transpose();
  return {
    terms,
    rows,
    prior: defaultPrior(flatten(toStandardised), width),
    toStandardised: flatten(toStandardised),
    toOriginal: flatten(unstandardise.mmul(toStandardised)),
  };
}

/** Gives each column after the intercept in turn, in one array that it overwrites. */
function* columnsOf(covariates: Covariate[], observations: Uint32Array, place: string) {
  const column = new Float64Array(observations.length);
  for (const { name, values, levels } of covariates) {
    const first = values[observations[0]];
    if (observations.every((row) => values[row] === first)) {
      throw new UserError(
        `${quoted(name)} is constant: it is ${levels ? quoted(levels[first]) : first} in all ${place}, ` +
          'so its effect cannot be told from the intercept. Drop it, or select rows in which it varies.',
      );
    }
    for (let level = 1; level < (levels?.length ?? 2); level++) {
      observations.forEach(
        (row, index) => (column[index] = levels ? Number(values[row] === level) : values[row]),
      );
      yield column;
    }
  }
}

export function median(values: Float64Array): number {
  const middle = values.length >> 1;
  const copy = values.slice();
  quickselect(copy as unknown as number[], middle);
  return copy[middle];
}

/** The median, and the median distance from it of the values that differ, which is 1 for an indicator. */
function robustScale(values: Float64Array) {
  const centre = median(values);
  const distances = new Float64Array(values.length);
  let count = 0;
  for (const value of values) if (value !== centre) distances[count++] = Math.abs(value - centre);
  return { centre, scale: median(distances.subarray(0, count)) };
}

/** The Cholesky factor of X′X / n, whose diagonal shows the first column that adds nothing to the earlier ones. */
function checkedRoot(products: Matrix, terms: string[], place: string): Matrix {
  const root = new CholeskyDecomposition(products).lowerTriangularMatrix;
  const size = (column: number) => Math.sqrt(products.get(column, column));
  const redundant = root
    .diag()
    .findIndex((rest, column) => !((rest / size(column)) ** 2 > LEAST_UNEXPLAINED));
  if (redundant < 0) return root;

  const last = redundant - 1;
  const weights = new CholeskyDecomposition(products.subMatrix(0, last, 0, last))
    .solve(products.subMatrix(0, last, redundant, redundant))
    .to1DArray();
  const partners = terms.filter(
    (_, column) => column > 0 && Math.abs(weights[column]) * size(column) > 1e-4 * size(redundant),
  );
  throw new UserError(
    `${quoted(terms[redundant])} is collinear with ${listed(partners)}: in ${place} it can be computed from ` +
      'the rest, so their effects cannot be told apart. Drop one of them.',
  );
}
