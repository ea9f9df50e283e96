import { sharedArray } from '../stats/sharedArray';
import { lengthAt } from './lists';
import type { Network } from './network';

const DAMPING = 0.85;
const TOLERANCE = 1e-12;

/**
 * PageRank (Brin and Page 1998), summing to 1. Papers that cite nothing spread their score evenly, which only
 * rescales the solution without them. Sweeping from newest to oldest settles all but the cycles in one pass.
 */
export function pageRanks({ papers: { count }, references, citedBy }: Network): Float64Array {
  const { offsets, items } = citedBy;
  const scores = sharedArray(Float64Array, count);
  const passedOn = new Float64Array(count);
  let total = 0;
  let gain: number;
  do {
    gain = 0;
    for (let paper = count - 1; paper >= 0; paper--) {
      let score = 1;
      for (let at = offsets[paper]; at < offsets[paper + 1]; at++) score += passedOn[items[at]];
      gain += score - scores[paper];
      scores[paper] = score;
      passedOn[paper] = (DAMPING * score) / (lengthAt(references, paper) || 1);
    }
    total += gain;
  } while (gain > TOLERANCE * total);
  for (let paper = 0; paper < count; paper++) scores[paper] /= total;
  return scores;
}
