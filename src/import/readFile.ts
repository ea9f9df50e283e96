import type { Report } from '../stats/work';
import { readPlainTable } from './formats/plainTables';
import type { SourceFile } from './read/source';
import type { Sink } from './record';

/** An uploaded file, with what the user said about reading it. */
export interface ImportFile extends SourceFile {
  linkDirection: 'CITING_TO_CITED' | 'CITED_TO_CITING';
  /** For a plain table with unusual headers: which column holds each field. */
  columns?: { field: string; column: string }[] | null;
}

export interface Format {
  name: string;
  /** What to do when an export of this format came without references, such as which box to tick. */
  referencesAdvice?: string;
}

/** Gives the sink for a file, or for each file in a zip archive, once its format is known. */
export type OpenSink = (fileName: string, format: Format) => Sink;

/** Recognises a file by its content, and reads it. */
export async function readFile(file: ImportFile, openSink: OpenSink, report: Report): Promise<void> {
  await readPlainTable(file, openSink(file.name, { name: 'plain table' }), report);
}
