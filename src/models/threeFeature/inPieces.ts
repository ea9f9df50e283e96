import { sharedArray } from '../../stats/sharedArray';
import type { Step, Work } from '../../stats/work';

/** Fixed, because the cuts decide the random streams, and the number of cores must not. */
const PIECES = 8;

/** Runs a step on runs of the citing papers side by side, and joins what they give. */
export async function inPieces<Input extends { citing: Int32Array }>(
  work: Work,
  step: Step<Input, Int32Array>,
  input: Input,
  share: number,
): Promise<Int32Array> {
  const size = Math.ceil(input.citing.length / PIECES);
  const count = Math.ceil(input.citing.length / size);
  const pieces = await Promise.all(
    Array.from({ length: count }, (_, piece) =>
      work(step, { ...input, citing: input.citing.slice(piece * size, (piece + 1) * size) }, share / count),
    ),
  );
  const joined = sharedArray(
    Int32Array,
    pieces.reduce((sum, piece) => sum + piece.length, 0),
  );
  let filled = 0;
  for (const piece of pieces) {
    joined.set(piece, filled);
    filled += piece.length;
  }
  return joined;
}
