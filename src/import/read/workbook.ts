import { buffer } from 'node:stream/consumers';
import readWorkbook from 'read-excel-file/node';
import type { Grid } from './grid';
import { bytesOf, fileError, type SourceFile } from './source';

/** One grid for each sheet of an Excel workbook. */
export async function workbookGrids(file: SourceFile): Promise<Grid[]> {
  const sheets = await readWorkbook(await buffer(bytesOf(file))).catch(() => {
    throw fileError(file, 'this is not a readable .xlsx workbook. Save it again as .xlsx or CSV.');
  });
  return sheets.map(({ data }) => {
    const rows = data.map((row) => row.map(cellText));
    return { preview: rows, read: (onRow) => rows.forEach((cells, row) => onRow(cells, row + 1)) };
  });
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10);
  return String((cell as string | number | boolean | null) ?? '');
}
