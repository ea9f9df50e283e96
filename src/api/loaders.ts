import DataLoader from 'dataloader';
import { identity } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import type { Database } from '../store/database';
import {
  withTimeline,
  type AuthorRecord,
  type CommunityRecord,
  type NetworkRecord,
  type PaperRecord,
} from '../store/records';

/** A record together with the revision that it belongs to. */
export type InNetwork<Record> = Record & { network: NetworkRecord };
export type AuthorNode = InNetwork<AuthorRecord>;
export type PaperNode = InNetwork<PaperRecord>;
export type CommunityNode = InNetwork<CommunityRecord>;
export type NodeKey = InNetwork<{ key: string }>;
export type NodeLoader<Node> = DataLoader<NodeKey, Node | null, string>;

const CACHED_NODES = 50_000;

const cacheKeyFn = (revision: string, key: string) => `${revision}/${key}`;

/** Reads a batch of nodes in one round trip. A revision never changes, so the cache is shared by all requests. */
function nodeLoader<Stored extends { key: string }, Record extends object>(
  database: Database,
  statement: string,
  revive: (stored: Stored) => Record,
): NodeLoader<InNetwork<Record>> {
  const readBatch = async (wanted: readonly NodeKey[]) => {
    const keys = wanted.map(({ network, key }) => [network.revision, key]);
    const records = await database.values<Stored & { revision: string }>(statement, { keys });
    const found = new Map(records.map((record) => [cacheKeyFn(record.revision, record.key), record]));
    return wanted.map(({ network, key }) => {
      const record = found.get(cacheKeyFn(network.revision, key));
      return record ? Object.assign(revive(record), { network }) : null;
    });
  };
  return new DataLoader(readBatch, {
    cacheKeyFn: ({ network, key }) => cacheKeyFn(network.revision, key),
    cacheMap: new LRUCache<string, Promise<InNetwork<Record> | null>>({ max: CACHED_NODES }),
  });
}

export function createLoaders(database: Database) {
  return {
    authors: nodeLoader(database, 'read-authors', withTimeline),
    papers: nodeLoader(database, 'read-papers', identity<PaperRecord>),
    communities: nodeLoader(database, 'read-communities', identity<CommunityRecord>),
  };
}
