import Papa from 'papaparse';
import { FORMULA_START } from '../import/values/formula';

export type RowBatches = Iterable<unknown[][]> | AsyncIterable<unknown[][]>;

/** Comma-separated text, in which a cell that looks like a formula gets an apostrophe in front. */
export async function* csvOf(batches: RowBatches, delimiter = ','): AsyncGenerator<string> {
  for await (const rows of batches) {
    if (rows.length > 0)
      yield `${Papa.unparse(rows, { delimiter, newline: '\n', escapeFormulae: FORMULA_START })}\n`;
  }
}
