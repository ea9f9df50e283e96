import Papa from 'papaparse';

export type RowBatches = Iterable<unknown[][]> | AsyncIterable<unknown[][]>;

/** What a spreadsheet would run as a formula, and text that already has the apostrophe that prevents it. */
export const FORMULA_START = /^'*[=+\-@\t\r]/;

/** Comma-separated text, in which a cell that looks like a formula gets an apostrophe in front. */
export async function* csvOf(batches: RowBatches, delimiter = ','): AsyncGenerator<string> {
  for await (const rows of batches) {
    if (rows.length > 0)
      yield `${Papa.unparse(rows, { delimiter, newline: '\n', escapeFormulae: FORMULA_START })}\n`;
  }
}
