import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';
import { LIMITS } from '../../limits';
import { bytesOf, fileError, tooLarge, type SourceFile } from './source';

/** Folders, hidden files, and what operating systems and Excel leave behind. */
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\.[^/.]|~\$|Thumbs\.db$|desktop\.ini$)/i;

const damaged = (file: SourceFile) =>
  fileError(file, 'the zip data is damaged, cut short or locked with a password. Make or download it again.');

/** The files in a zip archive, each unpacked as it is read. Null for a workbook, which is a zip archive too. */
export async function filesInZip<File extends SourceFile>(file: File): Promise<File[] | null> {
  const packed = await buffer(bytesOf(file));
  const entries: Entry[] = [];
  let zip: ZipFile;
  try {
    zip = await fromBufferPromise(packed);
    for await (const entry of zip.eachEntry()) if (!CLUTTER.test(entry.fileName)) entries.push(entry);
  } catch {
    throw damaged(file);
  }
  let total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (total > LIMITS.fileBytes) throw tooLarge(file.name);
  if (entries.some((entry) => entry.fileName.startsWith('xl/workbook.'))) return null;
  if (file.packed) throw fileError(file, 'this is a zip archive inside another. Unpack it first.');

  return entries.map((entry) => {
    let counted = entry.uncompressedSize;
    // A gzipped entry grows past the size that the archive states.
    const onUnpacked = (size: number) => {
      total += Math.max(0, size - counted);
      counted = Math.max(counted, size);
      if (total > LIMITS.fileBytes) throw tooLarge(file.name);
    };
    const bytes = () => checkedBytes(file, zip, entry);
    return { ...file, name: `${file.name}/${entry.fileName}`, packed: { size: counted, bytes, onUnpacked } };
  });
}

async function* checkedBytes(file: SourceFile, zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch {
    throw damaged(file);
  }
  if (checksum !== entry.crc32) throw damaged(file);
}
