import type { DocumentNode } from 'graphql';
import { LRUCache } from 'lru-cache';

function boundedCache<Value extends object | string>(max: number, bytesOf: (value: Value) => number) {
  const cache = new LRUCache<string, Value>({ max, maxSize: 32 * 2 ** 20, sizeCalculation: bytesOf });
  return {
    get: (key: string) => Promise.resolve(cache.get(key)),
    set: (key: string, value: Value) => Promise.resolve(void cache.set(key, value)),
    delete: (key: string) => Promise.resolve(cache.delete(key)),
  };
}

/** Options for Apollo, whose own caches count neither the text and tokens that a document holds on to, nor their entries. */
export function queryCaches() {
  return {
    documentStore: boundedCache<DocumentNode>(
      500,
      ({ loc, tokenCount = 0 }) => 2 * loc!.source.body.length + 100 * loc!.endToken.line + 500 * tokenCount,
    ),
    persistedQueries: { cache: boundedCache<string>(10_000, (text) => 2 * text.length) },
  };
}
