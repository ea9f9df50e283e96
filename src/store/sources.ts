import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { UserError } from '../errors';
import type { ImportFile } from '../import/readFile';
import type { Database } from './database';
import { checkDiskSpace } from './diskSpace';

// A network keeps the files that it was made from, so that adding to it is importing all of them at once.
// A holder is a revision, or the id of an upload that several machines need.

const PART_BYTES = 1 << 22;

type FileOptions = Omit<ImportFile, 'path'>;

async function digestOf({ path, name: _name, ...options }: ImportFile): Promise<string> {
  const digest = createHash('sha256').update(JSON.stringify(options));
  for await (const chunk of createReadStream(path)) digest.update(chunk as Buffer);
  return digest.digest('hex');
}

function gzippedParts(path: string): AsyncIterable<Buffer> {
  return pipeline(
    createReadStream(path, { highWaterMark: PART_BYTES }),
    createGzip({ level: 1, chunkSize: PART_BYTES }),
    () => {},
  );
}

function listSources(database: Database, holder: string) {
  return database.query<{ digest: string; file: string; parts: number }>('read-sources', { holder });
}

/** Stores those of the files that the holder doesn't have yet. */
export async function writeSources(database: Database, holder: string, files: ImportFile[]): Promise<void> {
  const known = new Set((await listSources(database, holder)).map(({ digest }) => digest));
  for (const source of files) {
    const digest = await digestOf(source);
    if (known.has(digest)) continue;
    known.add(digest);
    const { path, ...options } = source;
    let part = 0;
    for await (const bytes of gzippedParts(path)) {
      await checkDiskSpace(database.connection, bytes.length);
      await database.query('create-source', {
        holder,
        digest,
        file: JSON.stringify(options),
        part: part++,
        bytes: new Int8Array(bytes),
      });
    }
  }
}

export async function readSources(database: Database, holder: string) {
  async function* partsOf(digest: string, count: number) {
    for (let part = 0; part < count; part++) {
      const [bytes] = await database.values<Int8Array>('read-source-part', { holder, digest, part });
      if (!bytes) throw new UserError('The stored files were deleted meanwhile. Start again.', 'CONFLICT');
      yield Buffer.from(bytes);
    }
  }
  return (await listSources(database, holder)).map(({ digest, file, parts }) => ({
    options: JSON.parse(file) as FileOptions,
    bytes: (): AsyncIterable<Buffer> => pipeline(partsOf(digest, parts), createGunzip(), () => {}),
  }));
}
