import { SIMILARITY_BINS } from '../../network/similarity';
import { similarityScanner } from '../../network/similarityScanner';
import type { Report } from '../../stats/work';
import type { Corpus } from './corpus';

/** For each of some citing papers, ascending, how many of all the earlier papers fall in each similarity bin. */
export function countSimilarityBins(
  { corpus, citing }: { corpus: Corpus; citing: Int32Array },
  report: Report,
): Int32Array {
  const pool = new Int32Array(corpus.earlierCounts[citing.at(-1)!]).map((_, paper) => paper);
  const scan = similarityScanner(corpus.bags!, pool);
  const counts = new Int32Array(citing.length * SIMILARITY_BINS);
  citing.forEach((paper, row) => {
    if (row % 256 === 0) report(row / citing.length);
    const bins = scan(paper, 0, corpus.earlierCounts[paper]);
    const own = counts.subarray(row * SIMILARITY_BINS);
    for (let at = 0; at < bins.length; at++) own[bins[at]]++;
  });
  return counts;
}
