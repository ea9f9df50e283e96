import { escapeUTF8 } from 'entities';
import { omit } from 'es-toolkit';
import { attributeColumns, citationCounts, paperColumns, type NamedColumn } from './columns';
import { inBatches, linkBatches, paperNumbers, type Extract } from './extract';

function* joined(batches: Iterable<string[]>): Generator<string> {
  for (const lines of batches) yield lines.join('');
}

/** XML can't hold most control characters at all. */
const xml = (value: string | number) =>
  escapeUTF8(String(value).replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, ''));

const INTEGER_COLUMNS = ['year', 'times_cited', 'citations'];

export function* graphMl(extract: Extract): Generator<string> {
  const { network } = extract;
  const { id, ...plain } = paperColumns(network);
  const columns: NamedColumn[] = [
    ...Object.entries(omit(plain, ['abstract', 'references'])),
    ['citations', citationCounts(network)],
    ...attributeColumns(network, ['citations']),
  ];
  const keys = columns.map(([name], key) => {
    const type = INTEGER_COLUMNS.includes(name) ? 'int' : 'string';
    return `<key id="d${key}" for="node" attr.name="${xml(name)}" attr.type="${type}"/>\n`;
  });
  const dataOf = (paper: number) =>
    columns.map(([, valueOf], key) => {
      const value = xml(valueOf(paper) ?? '');
      return value && `<data key="d${key}">${value}</data>`;
    });

  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  yield `${keys.join('')}<graph edgedefault="directed">\n`;
  yield* joined(
    inBatches(extract.papers, (paper) => [`<node id="${xml(id(paper))}">${dataOf(paper).join('')}</node>\n`]),
  );
  yield* joined(
    linkBatches(
      extract,
      (paper) => xml(id(paper)),
      (citing, cited) => `<edge source="${citing}" target="${cited}"/>\n`,
    ),
  );
  yield '</graph>\n</graphml>\n';
}

export function* pajek(extract: Extract): Generator<string> {
  const { id } = paperColumns(extract.network);
  const numbers = paperNumbers(extract);
  const label = (paper: number) => id(paper).replaceAll('"', "'").replace(/\s+/g, ' ');
  yield `*Vertices ${extract.papers.length}\n`;
  yield* joined(inBatches(extract.papers, (paper) => [`${numbers[paper]} "${label(paper)}"\n`]));
  yield '*Arcs\n';
  yield* joined(
    linkBatches(
      extract,
      (paper) => numbers[paper],
      (citing, cited) => `${citing} ${cited}\n`,
    ),
  );
}
