import { lengthAt, listAt } from './lists';
import { NONE, type Network } from './network';

function descending(counts: ArrayLike<number>): Int32Array {
  return new Int32Array(counts).sort().reverse();
}

/**
 * The largest h such that h papers have at least h citations each (Hirsch 2005).
 *
 * @example hIndex([9, 0, 4, 3, 3]) // 3
 */
export function hIndex(citationCounts: ArrayLike<number>): number {
  return descending(citationCounts).findLastIndex((count, rank) => count > rank) + 1;
}

/** The largest g, at most the number of papers, whose top g papers have g² citations together (Egghe 2006). */
export function gIndex(citationCounts: ArrayLike<number>): number {
  let total = 0;
  let g = 0;
  for (const count of descending(citationCounts)) {
    total += count;
    if (total < (g + 1) ** 2) break;
    g++;
  }
  return g;
}

/** How often each of an author's papers is cited within the network. */
export function citationCountsOf(network: Network, author: number): Int32Array {
  return listAt(network.papersOf, author).map((paper) => lengthAt(network.citedBy, paper));
}

export function authorIndicators(network: Network, author: number) {
  const counts = citationCountsOf(network, author);
  const reported = listAt(network.papersOf, author).map((paper) => network.papers.reportedCitations[paper]);
  return {
    paperCount: counts.length,
    citationCount: counts.reduce((sum, count) => sum + count, 0),
    hIndex: hIndex(counts),
    gIndex: gIndex(counts),
    i10Index: counts.filter((count) => count >= 10).length,
    reportedHIndex: reported.some((count) => count !== NONE) ? hIndex(reported) : undefined,
  };
}

export type AuthorIndicators = ReturnType<typeof authorIndicators>;
