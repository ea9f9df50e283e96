import { escapeUTF8 } from 'entities';
import { NONE } from '../network/network';
import { citationCounts, paperColumns, type Column, type NamedColumn } from './columns';
import { linkBatches, paperNumbers, type Extract } from './extract';
import { paperTable } from './tables';

const MOST_CLUSTERS = 1000;

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

/** Numbers communities by size. The last cluster takes papers without one, and the communities that VOSviewer has no room for. */
function clusters({ network, papers }: Extract): Column | undefined {
  const { community } = network.papers;
  const sizes = new Map<number, number>();
  for (const paper of papers) sizes.set(community[paper], (sizes.get(community[paper]) ?? 0) + 1);
  sizes.delete(NONE);
  if (sizes.size === 0) return undefined;
  const largest = [...sizes].sort(([, a], [, b]) => b - a).slice(0, MOST_CLUSTERS - 1);
  const numbers = new Map(largest.map(([position], rank) => [position, rank + 1]));
  return (paper) => numbers.get(community[paper]) ?? numbers.size + 1;
}

export function vosViewerMap(extract: Extract) {
  const { id, title, doi, year } = paperColumns(extract.network);
  const numbers = paperNumbers(extract);
  const columns: Record<string, Column | undefined> = {
    id: (paper) => numbers[paper],
    label: (paper) => oneLine(title(paper) || id(paper)),
    // VOSviewer shows it as HTML.
    description: (paper) => escapeUTF8(oneLine(id(paper))),
    url: (paper) => doi(paper) && `https://doi.org/${encodeURIComponent(doi(paper)).replaceAll('%2F', '/')}`,
    cluster: clusters(extract),
    'weight<Citations>': citationCounts(extract.network),
    'score<Year>': extract.papers.some(year) ? year : undefined,
  };
  return paperTable(
    extract,
    Object.entries(columns).filter((entry): entry is NamedColumn => entry[1] !== undefined),
  );
}

export function vosViewerNetwork(extract: Extract) {
  const numbers = paperNumbers(extract);
  return linkBatches(
    extract,
    (paper) => numbers[paper],
    (citing, cited) => [citing, cited, 1],
  );
}
