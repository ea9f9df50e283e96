import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { UserError } from '../errors';
import { tooLarge, type SourceFile } from '../import/read/source';
import { LIMITS } from '../limits';
import { quoted } from '../wording';

const KEPT_MILLISECONDS = 24 * 60 * 60 * 1000;

/** Each upload is a folder with the file's bytes and, written last, its name. */
export class Uploads {
  constructor(readonly folder: string) {}

  async save(name: string, bytes: AsyncIterable<Buffer>): Promise<string> {
    const id = randomUUID();
    const folder = path.join(this.folder, id);
    async function* withinLimit() {
      let size = 0;
      for await (const chunk of bytes) {
        if ((size += chunk.length) > LIMITS.fileBytes) throw tooLarge(name);
        yield chunk;
      }
    }
    await mkdir(folder, { recursive: true, mode: 0o700 });
    try {
      await pipeline(withinLimit, createWriteStream(path.join(folder, 'bytes')));
      await writeFile(path.join(folder, 'name'), name);
    } catch (error) {
      await rm(folder, { recursive: true });
      throw error;
    }
    return id;
  }

  async open(id: string, encoding: string): Promise<SourceFile> {
    const folder = path.join(this.folder, id);
    const name =
      z.uuid().safeParse(id).success && (await readFile(path.join(folder, 'name'), 'utf8').catch(() => ''));
    if (name) return { name, path: path.join(folder, 'bytes'), encoding };
    throw new UserError(
      `There is no upload ${quoted(id)}. Uploads are kept for 24 hours; POST the file to /uploads?name=FILE for a new id.`,
      'NOT_FOUND',
    );
  }

  async remove(files: SourceFile[]): Promise<void> {
    for (const file of files) await rm(path.dirname(file.path), { recursive: true, force: true });
  }

  async clearExpired(): Promise<void> {
    for (const id of await readdir(this.folder).catch(() => [])) {
      const folder = path.join(this.folder, id);
      if (Date.now() - (await stat(folder)).mtimeMs > KEPT_MILLISECONDS)
        await rm(folder, { recursive: true });
    }
  }
}
