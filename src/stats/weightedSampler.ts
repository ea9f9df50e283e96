import type { Random } from './random';

/** Draws positions in proportion to `weights`, in constant time each, by Vose's (1991) alias method. */
export function weightedSampler(weights: ArrayLike<number>): (random: Random) => number {
  const size = weights.length;
  const kept = new Float64Array(weights);
  const total = kept.reduce((sum, weight) => sum + weight, 0);
  const alias = new Int32Array(size);
  const light: number[] = [];
  const heavy: number[] = [];
  for (let at = 0; at < size; at++) {
    kept[at] *= size / total;
    alias[at] = at;
    (kept[at] < 1 ? light : heavy).push(at);
  }
  while (light.length > 0 && heavy.length > 0) {
    const topped = light.pop()!;
    const donor = heavy.pop()!;
    alias[topped] = donor;
    kept[donor] -= 1 - kept[topped];
    (kept[donor] < 1 ? light : heavy).push(donor);
  }
  return (random) => {
    const slot = Math.floor(random() * size);
    return random() < kept[slot] ? slot : alias[slot];
  };
}
