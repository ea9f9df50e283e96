import seedrandom from 'seedrandom';

/** Gives uniform numbers in [0, 1). */
export type Random = () => number;

/**
 * The stream of random numbers that belongs to a seed and a purpose.
 * Each independent piece of work names its own stream, so no result depends on the order or the thread it runs in.
 *
 * @example randomStream(seed, 'chain', 2)
 */
export function randomStream(seed: number, ...purpose: (string | number)[]): Random {
  return seedrandom.alea([seed, ...purpose].join('/'));
}
