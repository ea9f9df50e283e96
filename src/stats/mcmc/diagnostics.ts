import { LRUCache } from 'lru-cache';
import { probit, quantileSorted } from 'simple-statistics';
import { ascendingOrder } from '../ascendingOrder';
import { dot } from './linear';
import { meanAndVariance } from './moments';

export interface Diagnostics {
  rHat: number;
  bulkEffectiveSize: number;
  tailEffectiveSize: number;
}

/**
 * Rank-normalised split R-hat and effective sample sizes, as R's posterior package computes them.
 * Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), doi:10.1214/20-BA1221.
 *
 * Takes one parameter's draws, chain after chain. Draws that never move give NaN.
 */
export function diagnose(draws: Float64Array, chainCount: number): Diagnostics {
  const halves = splitChains(draws, chainCount);
  const halfCount = 2 * chainCount;
  const order = ascendingOrder(draws);
  // Loops into one scratch array, because a typed array's `map` takes several times as long.
  const scratch = new Float64Array(draws.length);
  for (let at = 0; at < draws.length; at++) scratch[at] = draws[order[at]];
  const [low, median, high] = [0.05, 0.5, 0.95].map((level) => sortedQuantile(scratch, level));
  const bulk = normalScores(halves, halves.length === draws.length ? order : ascendingOrder(halves));
  const derived = scratch.subarray(0, halves.length);
  for (let at = 0; at < halves.length; at++) derived[at] = Math.abs(halves[at] - median);
  const folded = normalScores(derived, ascendingOrder(derived));
  const sizeUpTo = (limit: number) => {
    for (let at = 0; at < halves.length; at++) derived[at] = halves[at] <= limit ? 1 : 0;
    return effectiveSize(derived, halfCount);
  };
  return {
    rHat: Math.max(rHat(bulk, halfCount), rHat(folded, halfCount)),
    bulkEffectiveSize: effectiveSize(bulk, halfCount),
    tailEffectiveSize: Math.min(sizeUpTo(low), sizeUpTo(high)),
  };
}

/** R's default quantile (type 7). */
export function sortedQuantile(sorted: Float64Array, level: number): number {
  return quantileSorted(sorted as unknown as number[], level);
}

function chainsOf(draws: Float64Array, chainCount: number): Float64Array[] {
  const length = draws.length / chainCount;
  return Array.from({ length: chainCount }, (_, chain) =>
    draws.subarray(chain * length, (chain + 1) * length),
  );
}

/** Each chain as two, without the middle draw of an odd number. */
function splitChains(draws: Float64Array, chainCount: number): Float64Array {
  const half = Math.floor(draws.length / chainCount / 2);
  if (2 * half * chainCount === draws.length) return draws;
  const halves = new Float64Array(2 * half * chainCount);
  chainsOf(draws, chainCount).forEach((chain, index) => {
    halves.set(chain.subarray(0, half), 2 * index * half);
    halves.set(chain.subarray(-half), (2 * index + 1) * half);
  });
  return halves;
}

/** Ranks count from 0. */
const scoreOf = (rank: number, count: number) => probit((rank + 5 / 8) / (count + 1 / 4));

/** The score of each rank, by the number of draws. Every parameter of every run of that length has the same ones. */
const SCORES = new LRUCache<number, Float64Array>({
  max: 8,
  memoMethod: (count) => new Float64Array(count).map((_, rank) => scoreOf(rank, count)),
});

/** The normal quantile of each value's rank; ties share their average rank. */
function normalScores(values: Float64Array, order: Uint32Array): Float64Array {
  const count = values.length;
  const [byRank, scores] = [SCORES.memo(count), new Float64Array(count)];
  for (let first = 0, last = 0; first < count; first = ++last) {
    while (last + 1 < count && values[order[last + 1]] === values[order[first]]) last++;
    const score = first === last ? byRank[first] : scoreOf((first + last) / 2, count);
    for (let rank = first; rank <= last; rank++) scores[order[rank]] = score;
  }
  return scores;
}

function variances(chains: Float64Array[]) {
  const length = chains[0].length;
  const summaries = chains.map(meanAndVariance);
  const means = Float64Array.from(summaries, ({ mean }) => mean);
  const within = summaries.reduce((sum, { variance }) => sum + variance, 0) / chains.length;
  return { means, within, pooled: (within * (length - 1)) / length + meanAndVariance(means).variance };
}

function rHat(draws: Float64Array, chainCount: number): number {
  const { within, pooled } = variances(chainsOf(draws, chainCount));
  return Math.sqrt(pooled / within);
}

/**
 * Sums autocorrelations in pairs while they stay positive and falling: Geyer's initial monotone sequence.
 * It centres each chain in place.
 */
function effectiveSize(draws: Float64Array, chainCount: number): number {
  const chains = chainsOf(draws, chainCount);
  const { means, within, pooled } = variances(chains);
  chains.forEach((chain, index) => {
    for (let at = 0; at < chain.length; at++) chain[at] -= means[index];
  });
  // A chain that mixes needs only a few lags, which is quicker than a Fourier transform of all of them.
  const correlation = (lag: number) => {
    const products = chains.reduce((sum, chain) => sum + dot(chain, chain.subarray(lag)), 0);
    return 1 - (within - products / draws.length) / pooled;
  };

  let [even, odd] = [1, correlation(1)];
  let leastPair = Infinity;
  let sum = 0;
  for (let lag = 2; lag < chains[0].length - 3 && even + odd > 0; lag += 2) {
    leastPair = Math.min(leastPair, even + odd);
    sum += leastPair;
    [even, odd] = [correlation(lag), correlation(lag + 1)];
  }
  const last = even + odd >= 0 ? even : Math.max(even, 0);
  if (Number.isNaN(odd)) return NaN;
  return draws.length / Math.max(2 * sum + last - 1, 1 / Math.log10(draws.length));
}
