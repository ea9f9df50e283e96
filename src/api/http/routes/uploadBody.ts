import type { IncomingMessage } from 'node:http';
import { pipeline, type Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import { UserError } from '../../../errors';
import { quoted } from '../../../wording';

const DECODERS = new Map<string, (options: { chunkSize: number }) => Transform>([
  ['gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);

/** An upload's bytes with its Content-Encoding undone, a piece at a time, so that the reader can stop at a limit. */
export async function* uploadBody(request: IncomingMessage): AsyncGenerator<Buffer> {
  const encoding = request.headers['content-encoding']?.toLowerCase() || 'identity';
  if (encoding === 'identity') return yield* request as AsyncIterable<Buffer, void>;
  const decoder = DECODERS.get(encoding)?.({ chunkSize: 1 << 18 });
  if (!decoder)
    throw new UserError(
      `The Content-Encoding ${quoted(encoding)} is unknown. Use gzip, deflate or br, or none.`,
    );
  try {
    yield* pipeline(request, decoder, () => {});
  } catch {
    throw new UserError(
      `The upload is not whole ${encoding} data. Send it again, or without Content-Encoding.`,
    );
  }
}
