import { lengthAt } from '../../network/lists';
import { NONE } from '../../network/network';
import { SIMILARITY_BINS } from '../../network/similarity';
import { similarityScanner } from '../../network/similarityScanner';
import { randomStream, type Random } from '../../stats/random';
import { shuffledRange } from '../../stats/shuffledRange';
import type { Report } from '../../stats/work';
import type { Corpus } from './corpus';
import { binWeights, CONTENT_SAMPLE_SIZE, contentParts, type ContentShape } from './rules';

export interface CandidateInput {
  corpus: Corpus;
  /** Some citing papers, ascending. */
  citing: Int32Array;
  shape: ContentShape;
  seed: number;
  sampleSize?: number;
}

/**
 * For each citing paper in turn, as many distinct draws of the content rule as it has references, which is all
 * that a twin can need. They don't depend on the weights, so every twin of a fit shares them.
 */
export function drawContentCandidates(input: CandidateInput, report: Report): Int32Array {
  const { corpus, citing, seed, sampleSize = CONTENT_SAMPLE_SIZE } = input;
  const random = randomStream(seed, 'content candidates', citing[0]);
  const pool = shuffledRange(corpus.earlierCounts[citing.at(-1)!], random);
  const scan = similarityScanner(corpus.bags!, pool);
  const weights = binWeights(input.shape);
  const byBin = new Int32Array(pool.length);
  const candidates: number[] = [];

  citing.forEach((paper, done) => {
    if (done % 256 === 0) report(done / citing.length);
    const earlierCount = corpus.earlierCounts[paper];
    const parts = contentParts(earlierCount, sampleSize);
    const part = Math.floor(random() * parts);
    const [from, to] = [part, part + 1].map((edge) => Math.floor((edge * pool.length) / parts));
    const starts = sortByBin(pool.subarray(from, to), scan(paper, from, to), earlierCount, byBin);
    const draw = drawerWithoutRepeats(byBin, starts, weights);
    for (let left = lengthAt(corpus.references, paper); left > 0; left--) candidates.push(draw(random));
  });
  return new Int32Array(candidates);
}

/** Writes the papers below `limit` into `sorted` bin by bin, and gives where each bin starts and the last ends. */
function sortByBin(papers: Int32Array, bins: Uint8Array, limit: number, sorted: Int32Array): Int32Array {
  const starts = new Int32Array(SIMILARITY_BINS + 1);
  for (let at = 0; at < papers.length; at++) if (papers[at] < limit) starts[bins[at]]++;
  for (let bin = 1; bin <= SIMILARITY_BINS; bin++) starts[bin] += starts[bin - 1];
  for (let at = 0; at < papers.length; at++) if (papers[at] < limit) sorted[--starts[bins[at]]] = papers[at];
  return starts;
}

/** A drawn paper takes its part of its bin's weight with it, which is the same as drawing again on a repeat. */
function drawerWithoutRepeats(byBin: Int32Array, starts: Int32Array, weights: Float64Array) {
  const left = starts.subarray(1).map((end, bin) => end - starts[bin]);
  const weightPerPaper = weights.map((weight, bin) => weight / (left[bin] || 1));
  const cumulative = new Float64Array(SIMILARITY_BINS);
  return (random: Random) => {
    let total = 0;
    for (let bin = 0; bin < SIMILARITY_BINS; bin++)
      cumulative[bin] = total += weightPerPaper[bin] * left[bin];
    if (total === 0) return NONE;
    const target = random() * total;
    let bin = 0;
    while (cumulative[bin] <= target) bin++;
    const at = starts[bin] + Math.floor(random() * left[bin]);
    const paper = byBin[at];
    byBin[at] = byBin[starts[bin] + --left[bin]];
    return paper;
  };
}
