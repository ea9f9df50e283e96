import { sharedArray } from '../sharedArray';

/** Numbers, where NaN is missing, or labels, where the empty string is. */
export type Column = Float64Array | readonly string[];

/** A table with one row for each observation. */
export interface Dataset {
  /** A hash of each row's id. Without ids, a row is known by its values. */
  rowIds: Uint32Array | null;
  columns: Map<string, Column>;
}

export function createDataset(columns: Map<string, Column>, rowIds?: readonly string[]): Dataset {
  if (!rowIds) return { rowIds: null, columns };
  const hashes = sharedArray(Uint32Array, rowIds.length);
  rowIds.forEach((id, row) => (hashes[row] = hashText(id)));
  return { rowIds: hashes, columns };
}

/** Unlike `instanceof`, this also knows arrays that were made in another realm. */
export function isNumeric(column: Column): column is Float64Array {
  return ArrayBuffer.isView(column);
}

/** 32-bit FNV-1a. Collisions do no harm: rows with one id are told apart by their values. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}
