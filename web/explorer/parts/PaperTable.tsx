import { Table } from './Table';

export const PAPER_FIELDS = 'key title year citationCount reportedCitationCount';

export interface Paper {
  key: string;
  title: string | null;
  year: number | null;
  citationCount: number;
  reportedCitationCount: number | null;
}

export function PaperTable({ title, papers }: { title: string; papers: Paper[] }) {
  const reported = papers.some((paper) => paper.reportedCitationCount !== null);
  return (
    <Table
      title={title}
      rows={papers}
      empty="None of their papers is cited within this network."
      columns={{
        Title: (paper) => paper.title ?? paper.key,
        Year: (paper) => String(paper.year ?? '–'),
        'Citations here': (paper) => paper.citationCount,
        ...(reported && { 'In the source': (paper: Paper) => paper.reportedCitationCount }),
      }}
    />
  );
}
