import type { Report } from '../../stats/work';
import { counted, listed, quoted } from '../../wording';
import type { Sink, SourceAuthor } from '../record';
import { fileError, type SourceFile } from '../read/source';
import { openTable, type Table } from '../read/table';
import { parseDateColumn } from '../values/dateColumn';
import { doiIn } from '../values/doi';
import { identifier } from '../values/identifier';
import { parseNumberColumn } from '../values/numberColumn';

const PAPER_COLUMNS = [
  ...['id', 'date', 'year', 'title', 'authors', 'author_ids', 'abstract'],
  ...['doi', 'journal', 'community', 'references', 'times_cited'],
];
const LINK_COLUMNS = ['citing', 'cited'];

/** Reads a papers table or a links table, whichever the header shows it to be. */
export async function readPlainTable(file: SourceFile, sink: Sink, report: Report): Promise<void> {
  const table = await openTable(file, [...PAPER_COLUMNS, ...LINK_COLUMNS]);
  const has = (name: string) => table.columnOf(name) >= 0;
  if (LINK_COLUMNS.every(has)) return readLinks(file, table, sink, report);
  if (has('id')) return readPapers(file, table, sink, report);
  throw fileError(
    file,
    `this is neither a papers table, which has an "id" column, nor a links table, which has "citing" and "cited". Its columns seem to be ${listed(table.header)}.`,
  );
}

function readLinks(file: SourceFile, table: Table, sink: Sink, report: Report): Promise<void> {
  const [citing, cited] = LINK_COLUMNS.map((name) => table.columnOf(name));
  return table.read((cells, line) => {
    const [from, to] = [identifier(cells[citing], file, line), identifier(cells[cited], file, line)];
    sink.link(from, to);
  }, report);
}

async function readPapers(file: SourceFile, table: Table, sink: Sink, report: Report): Promise<void> {
  const columns = new Map(PAPER_COLUMNS.map((name) => [name, table.columnOf(name)]));
  const known = new Set(columns.values());
  const attributes = [...table.header.entries()].filter(([column, name]) => name && !known.has(column));
  const rows: { cell: (name: string) => string; cells: string[]; line: number }[] = [];
  await table.read((cells, line) => {
    const cell = (name: string) => cells[columns.get(name)!] ?? '';
    const isTotal = /^(grand )?(total|sum)s?:?$/i.test(cell('id')) && !cell('title');
    if (identifier(cell('id'), file, line) && !isTotal) rows.push({ cell, cells, line });
    else sink.skip(line, isTotal ? 'it is a row of totals' : 'it has no id');
  }, report);

  const textsOf = (name: string) => rows.map(({ cell }) => cell(name));
  const refuseIn = (name: string) => (row: number, problem: string) => {
    throw fileError(file, `the ${name} ${quoted(rows[row].cell(name))} ${problem}`, rows[row].line);
  };
  const [dates, years] = ['date', 'year'].map((name) => parseDateColumn(textsOf(name), refuseIn(name)));
  const timesCited = parseNumberColumn(textsOf('times_cited'), refuseIn('times_cited'), 'counts');

  rows.forEach(({ cell, cells, line }, row) => {
    sink.add(
      {
        vendor: 'plain',
        id: identifier(cell('id'), file, line),
        date: dates[row] || years[row],
        title: cell('title'),
        abstract: cell('abstract'),
        doi: doiIn(cell('doi')),
        journal: cell('journal'),
        community: identifier(cell('community'), file, line),
        reportedCitations: Number.isNaN(timesCited[row]) ? undefined : timesCited[row],
        authors: authorsIn(file, cell('authors'), cell('author_ids'), line),
        attributes: new Map(attributes.map(([column, name]) => [name, cells[column]])),
        references: cell('references')
          .split(REFERENCE_SEPARATOR)
          .map((text) => identifier(text.trim(), file, line))
          .filter(Boolean),
      },
      line,
    );
  });
}

/** Any semicolon but the one inside a DOI that ends like 2.0.CO;2. */
const REFERENCE_SEPARATOR = /(?<!\d\.0\.co);/i;

function authorsIn(file: SourceFile, nameList: string, idList: string, line: number): SourceAuthor[] {
  const [names, ids] = [nameList, idList].map((list) =>
    list.split(';').map((item) => identifier(item.trim(), file, line)),
  );
  if (nameList && idList && names.findLastIndex(Boolean) >= ids.length) {
    const counts = `${counted(names.length, 'author')} but ${counted(ids.length, 'author id')}`;
    throw fileError(file, `there are ${counts}. Give one id for each, empty if unknown, split by ";".`, line);
  }
  return (ids.length > names.length ? ids : names)
    .map((_, at) => ({ name: names[at] || ids[at], ids: ids[at] ? { plain: ids[at] } : undefined }))
    .filter((author) => author.name);
}
