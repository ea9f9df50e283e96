import { invertLists, listAt, packLists } from './lists';
import { similarityBin } from './similarity';
import type { WordBags } from './wordBags';

/** Gives the similarity bins of a paper with pool[from] up to pool[to], in an array that the next call reuses. */
export type SimilarityScanner = (paper: number, from: number, to: number) => Uint8Array;

/** Compares one paper with many through an inverted index, which visits only the words that they share. */
export function similarityScanner(bags: WordBags, pool: Int32Array): SimilarityScanner {
  const pooledWords = packLists(Array.from(pool, (paper) => listAt(bags.words, paper)));
  const { offsets, items: holders } = invertLists(pooledWords, bags.vocabularySize);
  const inverseNorms = Float64Array.from(pool, (paper) => bags.inverseNorms[paper]);
  const products = new Int32Array(pool.length);
  const bins = new Uint8Array(pool.length);

  function firstHolderFrom(word: number, position: number): number {
    let [low, high] = [offsets[word], offsets[word + 1]];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holders[middle] < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  return (paper, from, to) => {
    const words = listAt(bags.words, paper);
    for (let at = 0; at < words.length;) {
      const word = words[at];
      let count = 0;
      for (; at < words.length && words[at] === word; at++) count++;
      addToEach(products, holders, firstHolderFrom(word, from), firstHolderFrom(word, to), count);
    }
    fillBins(bins, products, inverseNorms, bags.inverseNorms[paper], from, to);
    products.fill(0, from, to);
    return bins.subarray(from, to);
  };
}

function addToEach(totals: Int32Array, positions: Int32Array, from: number, to: number, amount: number) {
  for (let at = from; at < to; at++) totals[positions[at]] += amount;
}

function fillBins(
  bins: Uint8Array,
  products: Int32Array,
  inverseNorms: Float64Array,
  ownInverseNorm: number,
  from: number,
  to: number,
) {
  for (let at = from; at < to; at++)
    bins[at] = similarityBin(products[at] * ownInverseNorm * inverseNorms[at]);
}
