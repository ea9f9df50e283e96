import { UserError } from '../errors';
import { buildNetwork, compareText, type AuthorDraft } from '../network/buildNetwork';
import type { Network } from '../network/network';
import type { Report } from '../stats/work';
import { counted, listed } from '../wording';
import { Harvest, type PaperRecord } from './harvest';
import { readPlainTable } from './plainTables';
import type { SourceFile } from './read/source';
import { doiIn } from './values/doi';
import { unifyLabels } from './values/labels';

export interface ImportReport {
  recordsRead: number;
  recordsKept: number;
  recordsMerged: number;
  recordsSkipped: number;
  warnings: string[];
}

export async function importFiles(files: SourceFile[], report: Report): Promise<[Network, ImportReport]> {
  const harvest = new Harvest();
  for (const [index, file] of files.entries()) {
    await readPlainTable(file, harvest, (fraction) => report((index + fraction) / files.length));
  }
  const { skipped, linkEnds } = harvest;
  const warnings = skipped
    .slice(0, 10)
    .map((row) => `Skipped line ${row.line} of ${row.file}: ${row.reason}.`);
  let records = harvest.records;
  if (records.length === 0) {
    records = [...linkEnds.keys()].map((key) => ({ key, authors: [] }));
    warnings.push('There is no papers table, so the papers have ids and nothing else.');
  }
  if (records.length === 0)
    throw new UserError('The files hold no papers: no row below a header has an id, or both ends of a link.');

  const papers = mergeRecords(records);
  const { references, unresolved } = resolveLinks(papers, harvest, warnings);
  const { authors, positionOf } = joinAuthors(papers);
  const [communities, journals] = (['community', 'journal'] as const).map((field) =>
    unifyLabels(papers.map((paper) => paper[field] ?? '')),
  );
  const network = buildNetwork({
    authors,
    papers: papers.map((paper, position) => ({
      ...paper,
      community: communities[position],
      journal: journals[position],
      authors: paper.authors.map(({ key }) => positionOf.get(key)!),
      references: references[position],
      unresolvedReferences: [...new Set(unresolved.get(position))].sort().join('\n'),
    })),
  });
  const repeats = references.reduce((sum, list) => sum + list.length, 0) - network.references.items.length;
  if (repeats > 0) warnings.push(`Dropped ${counted(repeats, 'repeated link')}.`);
  return [
    network,
    {
      recordsRead: records.length + skipped.length,
      recordsKept: papers.length,
      recordsMerged: records.length - papers.length,
      recordsSkipped: skipped.length,
      warnings,
    },
  ];
}

/** The longer of two values, whichever came first. */
function fuller<T>(a: T, b: T): T {
  const [first, second] = [a, b].map((value) => (value ? JSON.stringify(value) : ''));
  return (first.length - second.length || compareText(second, first)) > 0 ? a : b;
}

function mergeRecords(records: PaperRecord[]): PaperRecord[] {
  const byKey = new Map<string, PaperRecord>();
  for (const record of records) {
    const known = byKey.get(record.key);
    byKey.set(record.key, known ? mergePair(known, record) : record);
  }
  return [...byKey.values()];
}

function mergePair(a: PaperRecord, b: PaperRecord): PaperRecord {
  const attributes = new Map(a.attributes);
  b.attributes?.forEach((value, name) => attributes.set(name, fuller(value, attributes.get(name) ?? '')));
  const counts = [a.reportedCitations, b.reportedCitations].filter((count) => count !== undefined);
  const merged = { ...a, attributes, reportedCitations: counts.length ? Math.max(...counts) : undefined };
  for (const field of ['title', 'abstract', 'doi', 'journal', 'community'] as const) {
    merged[field] = fuller(a[field], b[field]);
  }
  return { ...merged, date: Math.max(a.date ?? 0, b.date ?? 0), authors: fuller(a.authors, b.authors) };
}

function joinAuthors(papers: PaperRecord[]) {
  const authors: AuthorDraft[] = [];
  const positionOf = new Map<string, number>();
  for (const { key, name } of papers.flatMap((paper) => paper.authors)) {
    const known = authors[positionOf.get(key) ?? -1] as AuthorDraft | undefined;
    if (!known) positionOf.set(key, authors.push({ key, name }) - 1);
    else if (name !== key && name !== known.name)
      known.name = known.name === key ? name : fuller(known.name, name);
  }
  return { authors, positionOf };
}

function resolveLinks(
  papers: PaperRecord[],
  { linkEnds, links, incompleteLinks }: Harvest,
  warnings: string[],
) {
  const byKey = new Map(papers.map((paper, position) => [paper.key, position]));
  const byDoi = new Map<string | undefined, number | undefined>([[undefined, undefined]]);
  papers.forEach(({ key, doi = doiIn(key) }, position) =>
    byDoi.set(doi, byDoi.has(doi) ? undefined : position),
  );
  const keys = [...linkEnds.keys()];
  const paperOf = keys.map((key) => byKey.get(key) ?? byDoi.get(doiIn(key)));

  const references = papers.map((): number[] => []);
  const unresolved = new Map<number, string[]>();
  let [selfLoops, outside] = [0, 0];
  for (let at = 0; at < links.length; at += 2) {
    const [citing, cited] = [paperOf[links[at]], paperOf[links[at + 1]]];
    if (citing !== undefined && cited !== undefined) {
      if (citing === cited) selfLoops++;
      else references[citing].push(cited);
      continue;
    }
    outside++;
    if (citing === undefined) continue;
    if (!unresolved.has(citing)) unresolved.set(citing, []);
    unresolved.get(citing)!.push(keys[links[at + 1]]);
  }

  const unknown = keys.filter((_, number) => paperOf[number] === undefined);
  if (selfLoops) warnings.push(`Dropped ${counted(selfLoops, 'link')} from a paper to itself.`);
  if (incompleteLinks) warnings.push(`Dropped ${counted(incompleteLinks, 'link')} with an empty end.`);
  if (outside)
    warnings.push(
      `Left out ${counted(outside, 'link')} with an id that no paper has: ${listed(unknown, 3)}.`,
    );
  return { references, unresolved };
}
