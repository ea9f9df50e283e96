import { csvOf, type RowBatches } from './csv';
import type { Extract } from './extract';
import { graphMl, pajek } from './graphs';
import { authors, histories, links, paperCitations, plainPapers } from './tables';
import { vosViewerMap, vosViewerNetwork } from './vosViewer';

export type Pieces = Iterable<string> | AsyncIterable<string>;

const table = (rowsOf: (extract: Extract) => RowBatches, delimiter?: string) => (extract: Extract) =>
  csvOf(rowsOf(extract), delimiter);

export const EXPORT_FORMATS = {
  PAPERS: { file: 'papers.csv', write: table(plainPapers) },
  PAPER_CITATIONS: { file: 'paper-citations.csv', write: table(paperCitations) },
  LINKS: { file: 'links.csv', write: table(links) },
  AUTHORS: { file: 'authors.csv', write: table(authors) },
  HISTORIES: { file: 'histories.csv', write: table(histories) },
  GRAPHML: { file: 'network.graphml', write: graphMl },
  PAJEK: { file: 'network.net', write: pajek },
  VOSVIEWER_MAP: { file: 'vosviewer-map.txt', write: table(vosViewerMap, '\t') },
  VOSVIEWER_NETWORK: { file: 'vosviewer-network.txt', write: table(vosViewerNetwork, '\t') },
} satisfies Record<string, { file: string; write: (extract: Extract) => Pieces }>;

export type FormatName = keyof typeof EXPORT_FORMATS;
