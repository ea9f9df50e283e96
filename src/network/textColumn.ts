import { sharedArray } from '../stats/sharedArray';

/** Strings end to end as UTF-8, outside the JavaScript heap and shared between threads. Empty means missing. */
export interface TextColumn {
  offsets: Uint32Array;
  bytes: Uint8Array;
}

export function packTexts(texts: readonly (string | null | undefined)[]): TextColumn {
  const offsets = sharedArray(Uint32Array, texts.length + 1);
  texts.forEach(
    (text, index) => (offsets[index + 1] = offsets[index] + (text ? Buffer.byteLength(text) : 0)),
  );
  const bytes = sharedArray(Uint8Array, offsets[texts.length]);
  const buffer = Buffer.from(bytes.buffer);
  texts.forEach((text, index) => text && buffer.write(text, offsets[index]));
  return { offsets, bytes };
}

export function hasText({ offsets }: TextColumn, index: number): boolean {
  return offsets[index + 1] > offsets[index];
}

export function textAt({ offsets, bytes }: TextColumn, index: number): string {
  return Buffer.from(bytes.buffer, offsets[index], offsets[index + 1] - offsets[index]).toString();
}

export function unpackTexts(column: TextColumn): string[] {
  return Array.from({ length: column.offsets.length - 1 }, (_, index) => textAt(column, index));
}
