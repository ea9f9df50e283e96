import { UserError } from '../../errors';
import { counted, quoted } from '../../wording';
import { sharedArray } from '../sharedArray';
import { type Covariate, pick, readCovariate, readNumbers } from './covariate';
import { type Column, type Dataset, isNumeric } from './dataset';
import { jitter } from './jitter';
import { hurdleTermsOf, type RegressionOptions, type Term } from './options';

/** The complete rows of a data set, in an order that doesn't depend on the order they came in. */
export interface Observations {
  response: Float64Array;
  /** Null for a continuous response. */
  jitter: Float64Array | null;
  covariates: Covariate[];
  hurdleCovariates: Covariate[];
  omitted: number;
}

/** Takes a data set that has just the columns that the options name. */
export function readObservations({ rowIds, columns }: Dataset, options: RegressionOptions): Observations {
  const responseColumn = columns.get(options.response)!;
  const isCount = options.responseKind === 'COUNT';
  const rows = completeRows(columns, responseColumn.length);
  const readResponse = () => readNumbers(options.response, responseColumn, rows, 'Choose another response.');
  if (isCount) checkCounts(options.response, readResponse());

  // Ordering by values, and not by a hash of them, also leaves the jitter alone when a covariate's units change.
  sortRows(rows, [rowIds ?? responseColumn, ...columns.values()]);
  const response = readResponse();
  const read = (terms: readonly Term[]) =>
    terms.map((term) => readCovariate(term, columns.get(term.variable)!, rows));
  const covariates = read(options.covariates);
  const hurdleTerms = hurdleTermsOf(options);
  return {
    response,
    jitter: isCount
      ? sharedArray(Float64Array, jitter(rowIds ? pick(rowIds, rows) : response, options.seed))
      : null,
    covariates,
    hurdleCovariates: hurdleTerms === options.covariates ? covariates : read(hurdleTerms),
    omitted: responseColumn.length - rows.length,
  };
}

/** The numbers of the rows, out of `count`, that pass a test. */
export function rowsWhere(count: number, test: (row: number) => boolean): Uint32Array {
  const rows = new Uint32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) if (test(row)) rows[found++] = row;
  return rows.subarray(0, found);
}

function isPresent(column: Column, row: number): boolean {
  return isNumeric(column) ? !Number.isNaN(column[row]) : column[row] !== '';
}

function completeRows(columns: Map<string, Column>, rowCount: number): Uint32Array {
  const all = [...columns.values()];
  const rows = rowsWhere(rowCount, (row) => all.every((column) => isPresent(column, row)));
  if (rows.length > 0) return rows;
  if (rowCount === 0)
    throw new UserError('There are no rows to fit. Select more, or use a table that has some.');
  const presence = [...columns].map(([name, column]) => {
    return `${quoted(name)} in ${counted(rowsWhere(rowCount, (row) => isPresent(column, row)).length, 'row')}`;
  });
  throw new UserError(
    `None of the ${counted(rowCount, 'row')} has every variable: there is ${presence.join(', ')}. ` +
      'Drop the variable that is missing most.',
  );
}

function sortRows(rows: Uint32Array, columns: (Column | Uint32Array)[]) {
  rows.sort((first, second) => {
    for (const column of columns) {
      if (column[first] !== column[second]) return column[first] < column[second] ? -1 : 1;
    }
    return 0;
  });
}

function checkCounts(name: string, values: Float64Array) {
  const bad = values.filter((value) => value < 0 || !Number.isInteger(value));
  if (bad.length === 0) return;
  throw new UserError(
    `${quoted(name)} is not a count: it is negative or fractional in ${counted(bad.length, 'row')} out of ` +
      `${values.length.toLocaleString('en-US')} (such as ${bad[0]}). Correct the values, or use \`responseKind: CONTINUOUS\`.`,
  );
}
