import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../errors';
import { LIMITS } from '../../limits';
import type { Report } from '../../stats/work';
import { quoted } from '../../wording';

/** A file on disk, under the name that the user knows it by. */
export interface SourceFile {
  name: string;
  path: string;
  /** For text without a byte order mark. */
  encoding: string;
}

const CHUNK_BYTES = 1 << 18;

export function fileError(file: SourceFile, problem: string, line?: number): UserError {
  return new UserError(`${quoted(file.name)}${line ? `, line ${line}` : ''}: ${problem}`);
}

/** The file's bytes, with gzip undone. */
export async function* bytesOf(file: SourceFile, report?: Report): AsyncGenerator<Buffer> {
  const gzipped = (await buffer(createReadStream(file.path, { end: 1 }))).toString('hex') === '1f8b';
  const { size } = await stat(file.path);
  const stored = createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
  const bytes: Readable = gzipped
    ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
    : stored;
  let total = 0;
  try {
    for await (const chunk of bytes as AsyncIterable<Buffer>) {
      if ((total += chunk.length) > LIMITS.fileBytes) throw tooLarge(file.name);
      report?.(stored.bytesRead / size);
      yield chunk;
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw fileError(file, 'the gzip data is damaged or cut short. Compress or download the file again.');
  }
}

export function tooLarge(name: string): UserError {
  const limit = `${LIMITS.fileBytes / 2 ** 20} MiB`;
  return new UserError(
    `${quoted(name)} is past the limit of ${limit} a file, unpacked. Split it.`,
    'LIMIT_EXCEEDED',
  );
}

export function checkEncoding(encoding: string): void {
  try {
    new TextDecoder(encoding);
  } catch {
    throw new UserError(
      `The encoding ${quoted(encoding)} is unknown. Use a name such as "utf-8" or "windows-1252".`,
    );
  }
}

const BYTE_ORDER_MARKS = Object.entries({ efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' });

/** The file's text in pieces, strictly decoded, with every line ending as \n. */
export async function* textOf(file: SourceFile, report?: Report): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let afterReturn = false;
  try {
    for await (const bytes of bytesOf(file, report)) {
      const marked = BYTE_ORDER_MARKS.find(([mark]) => bytes.toString('hex', 0, 3).startsWith(mark));
      decoder ??= new TextDecoder(marked?.[1] ?? file.encoding, { fatal: true });
      const text: string = decoder.decode(bytes, { stream: true });
      yield text.slice(afterReturn && text[0] === '\n' ? 1 : 0).replace(/\r\n?/g, '\n');
      afterReturn = text.endsWith('\r');
    }
    decoder?.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw fileError(
      file,
      `this is not ${decoder?.encoding} text. Save it as UTF-8 (in Excel, "CSV UTF-8"), or give its encoding, such as "windows-1252".`,
    );
  }
}

/** The first pieces, up to about `length` in all. */
export async function headOf<T extends { length: number }>(
  pieces: AsyncIterable<T>,
  length: number,
): Promise<T[]> {
  const head: T[] = [];
  for await (const piece of pieces) {
    head.push(piece);
    if ((length -= piece.length) <= 0) break;
  }
  return head;
}
