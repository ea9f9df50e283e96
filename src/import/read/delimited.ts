import { Readable } from 'node:stream';
import Papa from 'papaparse';
import type { Report } from '../../stats/work';
import type { Grid, RowHandler } from './grid';
import { fileError, headOf, textOf, type SourceFile } from './source';

const DELIMITERS = [',', '\t', ';', '|'];
const PREVIEW_CHARACTERS = 1 << 16;
const LONGEST_ROW = 1 << 25;
/** Decoded text doesn't hold this, so as the quote character it turns quoting off. */
const NO_QUOTE = '\uFFFF';

interface Dialect {
  delimiter: string;
  newline: '\n';
  quoteChar: string;
}

/** The ways in which a text file can be read as a grid: one for each separator. */
export async function delimitedGrids(file: SourceFile): Promise<Grid[]> {
  const head = (await headOf(textOf(file), PREVIEW_CHARACTERS)).join('').slice(0, PREVIEW_CHARACTERS);
  return DELIMITERS.map((delimiter) => {
    const dialect: Dialect = { delimiter, newline: '\n', quoteChar: '"' };
    // Many programs write tab-separated text without quoting, so that a cell can begin with a plain ".
    const misquoted = Papa.parse(head, dialect).errors.some((error) => error.code === 'InvalidQuotes');
    if (delimiter === '\t' && misquoted) dialect.quoteChar = NO_QUOTE;
    return {
      preview: Papa.parse<string[]>(head, dialect).data,
      read: (onRow, report) => readRows(file, dialect, onRow, report),
    };
  });
}

async function readRows(
  file: SourceFile,
  dialect: Dialect,
  onRow: RowHandler,
  report?: Report,
): Promise<void> {
  const text = Readable.from(textOf(file, report), { highWaterMark: 1 });
  let line = 1;
  let pending = 0;
  const badQuote = () =>
    fileError(
      file,
      'a quoted cell is not closed. Inside a quoted cell, write a " twice. Was the file cut short?',
      line,
    );
  const chunk = ({ data, errors }: Papa.ParseResult<string[]>) => {
    data.forEach((cells, row) => {
      if (errors[0]?.row === row) throw badQuote();
      onRow(cells, line++);
      for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1;
      pending = 0;
    });
    if (pending > LONGEST_ROW) throw badQuote();
  };
  try {
    await new Promise((complete, error) => {
      Papa.parse<string[]>(text, { ...dialect, chunk, complete, error });
      text.on('data', (piece: string) => (pending += piece.length));
    });
  } finally {
    text.destroy();
  }
}
