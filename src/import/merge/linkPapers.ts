import type { Harvest } from '../harvest';
import type { Cluster } from './joinRecords';
import { referenceMatcher, type Outcome } from './matchReferences';

/** Turns every reference and every separate link into a link between papers, where it can. */
export function linkPapers(clusters: Cluster[], { mentions, links }: Harvest) {
  const texts = [...mentions.keys()];
  const matches = texts.map(referenceMatcher(clusters));
  const outcomes: Record<Outcome, number> = {
    byId: 0,
    byDoi: 0,
    byTitle: 0,
    byVolumeAndPage: 0,
    ambiguous: 0,
    unmatched: 0,
  };
  const references = clusters.map((): number[] => []);
  let selfLinks = 0;

  /** Whether the reference was matched. */
  const cite = (citing: number, mention: number) => {
    const { outcome, paper } = matches[mention];
    outcomes[outcome]++;
    if (paper === citing) selfLinks++;
    else if (paper !== undefined) references[citing].push(paper);
    return paper !== undefined;
  };
  const unresolved = clusters.map((cluster, paper) => {
    const lists = cluster.map((record) =>
      record.references
        .filter((mention) => !cite(paper, mention))
        .map((mention) => texts[mention])
        .sort(),
    );
    // A copy has no spare room, which adds up over a million papers.
    references[paper] = references[paper].slice();
    // Two vendors word the same references differently, so only the longest list counts.
    return lists.reduce((longest, list) =>
      list.length > longest.length || (list.length === longest.length && list > longest) ? list : longest,
    );
  });

  const unknownEnds = new Set<string>();
  let strayLinks = 0;
  for (let at = 0; at < links.length; at += 2) {
    const citing = matches[links[at]].paper;
    if (citing !== undefined && cite(citing, links[at + 1])) continue;
    strayLinks++;
    unknownEnds.add(texts[links[citing === undefined ? at : at + 1]]);
    if (citing !== undefined) unresolved[citing].push(texts[links[at + 1]]);
  }
  return { matches, references, unresolved, outcomes, selfLinks, strayLinks, unknownEnds: [...unknownEnds] };
}

export type Linking = ReturnType<typeof linkPapers>;
