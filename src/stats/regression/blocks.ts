// Products with a design matrix that is kept in blocks.
import { Matrix } from 'ml-matrix';
import { crossProduct, multiply, weightedSum } from '../mcmc/linear';

/** Consecutive rows of a matrix that are zero outside a few columns. */
export interface Block {
  start: number;
  end: number;
  columns: number[];
  /** The entries in those columns, row after row. */
  rows: Float64Array;
}

/** The last block has the last column. */
const widthOf = (blocks: Block[]) => Math.max(...blocks.at(-1)!.columns) + 1;

/** A block's part of an array with one value a row. */
export function inRows({ start, end }: Block, values: Float64Array): Float64Array {
  return values.subarray(start, end);
}

/** A block's part of an array with one value a column. */
export function inColumns(
  { columns }: Block,
  vector: Float64Array,
  part: Float64Array = new Float64Array(columns.length),
): Float64Array {
  for (let index = 0; index < columns.length; index++) part[index] = vector[columns[index]];
  return part;
}

/** Xβ. */
export function predictorsOf(
  blocks: Block[],
  coefficients: Float64Array,
  predictors: Float64Array = new Float64Array(blocks.at(-1)!.end),
): Float64Array {
  for (const block of blocks) multiply(block.rows, inColumns(block, coefficients), inRows(block, predictors));
  return predictors;
}

/** X′w. */
export function sumOfRows(blocks: Block[], weights: Float64Array): Float64Array {
  const sum = new Float64Array(widthOf(blocks));
  for (const block of blocks) {
    const part = weightedSum(block.rows, inRows(block, weights));
    block.columns.forEach((column, index) => (sum[column] += part[index]));
  }
  return sum;
}

/** X′WX for a diagonal W, or X′X without one. */
export function productOfRows(blocks: Block[], weights?: Float64Array): Matrix {
  const product = Matrix.zeros(widthOf(blocks), widthOf(blocks));
  for (const block of blocks) {
    const { rows, columns } = block;
    const part = crossProduct(rows, columns.length, weights && inRows(block, weights));
    columns.forEach((row, first) =>
      columns.forEach((column, second) =>
        product.set(row, column, product.get(row, column) + part.get(first, second)),
      ),
    );
  }
  return product;
}
