import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { readFile } from '../../src/import/readFile';

/** Everything that reading a file gives its sinks. */
export async function readPath(filePath, options = {}) {
  const found = { formats: [], records: [], lines: [], skips: [], links: [], aliases: [], warnings: [] };
  const sink = {
    add: (record, line) => found.records.push(record) && found.lines.push(line),
    skip: (line, reason) => found.skips.push([line, reason]),
    link: (citing, cited) => found.links.push([citing, cited]),
    alias: (label, replacement) => found.aliases.push([label, replacement]),
    warn: (message) => found.warnings.push(message),
  };
  const file = {
    name: 'file',
    path: filePath,
    encoding: 'utf-8',
    linkDirection: 'CITING_TO_CITED',
    ...options,
  };
  await readFile(
    file,
    (name, format) => found.formats.push([name, format.name]) && sink,
    () => {},
  );
  return found;
}

export async function readContent(content, options = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'citeloom-'));
  writeFileSync(path.join(folder, 'file'), content);
  return readPath(path.join(folder, 'file'), options).finally(() => rmSync(folder, { recursive: true }));
}
