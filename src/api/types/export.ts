import { ArgsType } from 'type-graphql';
import type { FormatName } from '../../export/formats';
import { HistoryArgs } from './author';
import { enumType, field, optional } from './decorators';
import { AuthorFilter, PaperFilter } from './filters';

const ExportFormat = enumType<FormatName>('ExportFormat', 'A file that a network can be saved as.', {
  PAPERS:
    'CSV of papers with their authors, references and attributes. It imports again to the same network.',
  PAPER_CITATIONS: 'CSV of papers with how often each is cited in the whole network.',
  LINKS: 'CSV with the columns citing and cited.',
  AUTHORS: 'CSV of authors with their totals, h, g and i10 in the whole network.',
  HISTORIES: "CSV of each author's h-index, papers and citations at the end of every year or month.",
  GRAPHML: 'Papers with their attributes, and links, for Gephi, Cytoscape, igraph or NetworkX.',
  PAJEK: 'Papers labelled by key, and links, as a .net file.',
  VOSVIEWER_MAP: "VOSviewer's map file, with communities as clusters. Open it with VOSVIEWER_NETWORK.",
  VOSVIEWER_NETWORK: "VOSviewer's network file. Give it the same filter as the map.",
});

@ArgsType()
export class ExportArgs extends HistoryArgs {
  @field(() => ExportFormat, 'What to write.') format!: FormatName;
  @optional(() => PaperFilter, 'Only these papers, the links among them, and their authors.')
  filter?: PaperFilter;
  @optional(() => AuthorFilter, 'Only these authors. For AUTHORS and HISTORIES.') authorFilter?: AuthorFilter;
}
