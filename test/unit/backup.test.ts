import { createWriteStream, rmSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import fc from 'fast-check';
import { BackupFile } from '../../src/backup/backupFile';
import { authorLines, communityLines, networkIn, paperLines } from '../../src/backup/networkLines';
import { jsonLines, zipStream } from '../../src/backup/zipStream';
import { buildNetwork } from '../../src/network/buildNetwork';
import { scratchFolder } from '../support/processes';

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

async function throughBackup(network) {
  const entry = {
    ...{ name: 'n', revision: 'r', kind: 'SIMULATED', job: 'j', sources: [] },
    paperCount: network.papers.count,
    authorCount: network.authors.count,
    citationCount: network.references.items.length,
    attributes: [...network.papers.attributes.keys()],
  };
  const manifest = {
    format: 'citeloom-backup',
    version: 1,
    createdAt: '2020-01-01T00:00:00Z',
    jobCount: 0,
    networks: [entry],
  };
  const file = { name: 'b.zip', path: path.join(folder, 'b.zip') };
  const zip = zipStream([
    ['manifest.json', () => jsonLines([manifest])],
    ['networks/0/communities.jsonl', () => jsonLines(communityLines(network))],
    ['networks/0/authors.jsonl', () => jsonLines(authorLines(network))],
    ['networks/0/papers.jsonl', () => jsonLines(paperLines(network))],
  ]);
  await pipeline(zip, createWriteStream(file.path));
  return BackupFile.read(file, (backup) => networkIn(backup, 0, () => {}));
}

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('a\nb\n', '\r\u2028', '__proto__'));
const maybe = (value) => fc.option(value, { nil: undefined });
const paper = fc.record({
  ...Object.fromEntries(
    ['otherKeys', 'title', 'abstract', 'doi', 'journal', 'unresolvedReferences', 'community'].map((field) => [
      field,
      maybe(text),
    ]),
  ),
  date: maybe(fc.constantFrom(19980000, 19980300, 20000229)),
  reportedCitations: maybe(fc.nat()),
  attributes: fc.array(fc.tuple(text, text), { maxLength: 2 }).map((pairs) => new Map(pairs)),
  authors: fc.array(fc.nat(2)),
  references: fc.array(fc.nat(3)),
});

test('any network comes back as it was', () =>
  fc.assert(
    fc.asyncProperty(fc.array(paper, { minLength: 4 }), text, async (papers, name) => {
      const network = buildNetwork({
        papers: papers.map((each, at) => ({ ...each, key: `${at} ${name}` })),
        authors: ['x', 'y', 'z'].map((key) => ({ key, name, otherKeys: name })),
        communities: [{ name: '__proto__', fitness: 0.1 }],
      });
      expect(await throughBackup(network)).toEqual(network);
    }),
    { seed: 1, numRuns: 40 },
  ));

test('a line may span many chunks, which may end within a character', async () => {
  const papers = ['a', 'bb'].map((key) => ({
    key,
    abstract: '織'.repeat(100_000),
    authors: [],
    references: [],
  }));
  const network = buildNetwork({ papers, authors: [] });
  const { bytes } = (await throughBackup(network)).papers.text.abstract;
  expect(Buffer.from(bytes).toString() === '織'.repeat(200_000)).toBe(true);
});

test('an entry that fails fails the whole archive', async () => {
  async function* breaking() {
    yield Buffer.from('the start');
    throw new Error('gone');
  }
  const zip = zipStream([
    ['a', breaking],
    ['b', () => Readable.from([Buffer.from('whole')])],
  ]);
  await expect(buffer(zip)).rejects.toThrow('gone');
});
