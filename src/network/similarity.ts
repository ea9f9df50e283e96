import { histogramOf, type Histogram } from '../stats/histogram';
import { listCount, type Lists } from './lists';
import type { WordBags } from './wordBags';

export const SIMILARITY_BINS = 50;

export function similarityBin(similarity: number): number {
  // The nudge keeps a cosine of exactly 1/2, say, in its bin whichever way it was rounded.
  return Math.min(SIMILARITY_BINS - 1, (similarity * SIMILARITY_BINS + 1e-9) | 0);
}

export function binCentre(bin: number): number {
  return (bin + 0.5) / SIMILARITY_BINS;
}

/** For each link, in the order of `references.items`, the cosine of its two abstracts' word counts. */
export function linkSimilarities(references: Lists, bags: WordBags): Float64Array {
  const { offsets, items: words } = bags.words;
  const similarities = new Float64Array(references.items.length);
  const counts = new Int32Array(bags.vocabularySize);
  for (let citing = 0; citing < listCount(references); citing++) {
    for (let at = offsets[citing]; at < offsets[citing + 1]; at++) counts[words[at]]++;
    for (let link = references.offsets[citing]; link < references.offsets[citing + 1]; link++) {
      const cited = references.items[link];
      let product = 0;
      for (let at = offsets[cited], end = offsets[cited + 1]; at < end; at++) product += counts[words[at]];
      similarities[link] = product * bags.inverseNorms[citing] * bags.inverseNorms[cited];
    }
    for (let at = offsets[citing]; at < offsets[citing + 1]; at++) counts[words[at]] = 0;
  }
  return similarities;
}

export interface SimilarityDistribution {
  /** Links by the centre of their bin. */
  histogram: Histogram;
  /** Of the similarities themselves, not of their bins; 0 without links. */
  mean: number;
  sd: number;
}

export function similarityDistribution(references: Lists, bags: WordBags): SimilarityDistribution {
  const similarities = linkSimilarities(references, bags);
  const average = (term: (similarity: number) => number) =>
    similarities.reduce((sum, similarity) => sum + term(similarity), 0) / (similarities.length || 1);
  const mean = average((similarity) => similarity);
  const { values, counts } = histogramOf(similarities.map(similarityBin));
  return {
    histogram: { values: values.map(binCentre), counts },
    mean,
    sd: Math.sqrt(average((similarity) => (similarity - mean) ** 2)),
  };
}
