import { listAt, packLists, type Lists } from './lists';
import { NONE, type Network } from './network';

/** The links between `papers`, by their positions there, that `keep` accepts. */
export function linksAmong(
  network: Network,
  papers: Int32Array,
  keep?: (citing: number, cited: number) => boolean,
): Lists {
  const positions = new Int32Array(network.papers.count).fill(NONE);
  papers.forEach((paper, position) => (positions[paper] = position));
  return packLists(
    Array.from(papers, (paper, citing) => {
      const kept: number[] = [];
      for (const reference of listAt(network.references, paper)) {
        const cited = positions[reference];
        if (cited !== NONE && (!keep || keep(citing, cited))) kept.push(cited);
      }
      return kept;
    }),
  );
}
