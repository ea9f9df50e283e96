import { Readable, type PassThrough } from 'node:stream';
import { ZipFile } from 'yazl';

/** An entry's name, and the way to its bytes, which is not taken until its turn. */
export type LazyEntry = [name: string, bytes: () => AsyncIterable<Uint8Array>];

const CHARACTERS_A_PIECE = 1 << 18;

export async function* jsonLines(values: Iterable<object> | AsyncIterable<object>): AsyncGenerator<Buffer> {
  let piece = '';
  for await (const value of values) {
    piece += `${JSON.stringify(value)}\n`;
    if (piece.length < CHARACTERS_A_PIECE) continue;
    yield Buffer.from(piece);
    piece = '';
  }
  yield Buffer.from(piece);
}

/** A zip archive, in the zip64 form where its size needs that. It fails when the bytes of an entry do. */
export function zipStream(entries: LazyEntry[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error) => output.destroy(error);
  zip.on('error', fail);
  for (const [name, bytes] of entries) {
    zip.addReadStreamLazy(name, { compressionLevel: 3 }, (give) =>
      give(null, Readable.from(bytes(), { objectMode: false }).on('error', fail)),
    );
  }
  zip.end();
  return output;
}
