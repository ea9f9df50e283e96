import { shuffleInPlace } from 'simple-statistics';
import type { Random } from './random';

/** The integers from 0 up to `count` in random order, so that any stretch of them is a uniform sample. */
export function shuffledRange(count: number, random: Random): Int32Array {
  return new Int32Array(shuffleInPlace([...Array(count).keys()], random));
}
