import { totalmem } from 'node:os';
import { sumBy } from 'es-toolkit';
import { LRUCache } from 'lru-cache';
import { UserError } from '../errors';
import type { Network } from '../network/network';
import type { Database } from '../store/database';
import type { NetworkRecord } from '../store/records';
import { clearLeftovers, retireNetwork } from '../store/revisions';
import { quoted, suggestion } from '../wording';
import { readNetwork } from './databaseSteps';
import { LoadedNetwork } from './loadedNetwork';
import type { Threads } from './threads';

/** How long another server's change to a shared database can go unnoticed. */
const CATALOGUE_MILLISECONDS = 2000;
/** How long a replaced revision stays, for the requests that are still reading it. */
const GRACE_MILLISECONDS = 10_000;

/** The stored networks: which there are, and the most recently used ones in memory. */
export class Networks {
  private catalogue?: { readAt: number; records: Promise<Map<string, NetworkRecord>> };
  private clearing?: NodeJS.Timeout;
  private cleared = Promise.resolve();
  private readonly loaded = new LRUCache<string, LoadedNetwork, NetworkRecord>({
    maxSize: Math.round(totalmem() / 4),
    sizeCalculation: ({ network }) => roughBytes(network),
    ignoreFetchAbort: true,
    fetchMethod: async (_revision, _stale, { context: record }) => {
      const network = await this.threads.run(readNetwork, { connection: this.database.connection, record });
      return new LoadedNetwork(network, this.threads);
    },
  });

  constructor(
    private readonly database: Database,
    private readonly threads: Threads,
  ) {}

  byName(): Promise<Map<string, NetworkRecord>> {
    if (!this.catalogue || Date.now() - this.catalogue.readAt > CATALOGUE_MILLISECONDS) {
      const read = this.database.values<NetworkRecord>('read-networks');
      const records = read.then((all) => new Map(all.map((record) => [record.name, record])));
      this.catalogue = { readAt: Date.now(), records };
    }
    return this.catalogue.records;
  }

  async find(name: string): Promise<NetworkRecord | undefined> {
    return (await this.byName()).get(name);
  }

  async require(name: string): Promise<NetworkRecord> {
    const all = await this.byName();
    const record = all.get(name);
    if (record) return record;
    throw new UserError(
      `There is no network ${quoted(name)}. ${suggestion(name, [...all.keys()])}`,
      'NOT_FOUND',
    );
  }

  load(record: NetworkRecord): Promise<LoadedNetwork> {
    return this.loaded.forceFetch(record.revision, { context: record });
  }

  /** Saves reading back a revision that was just written. */
  keep(revision: string, network: Network): void {
    this.loaded.set(revision, new LoadedNetwork(network, this.threads));
  }

  async delete(name: string): Promise<boolean> {
    const retired = await this.database.transaction((query) => retireNetwork(query, name));
    this.changed();
    return retired !== undefined;
  }

  /** Call after a revision was published, retired or abandoned. */
  changed(): void {
    this.catalogue = undefined;
    clearTimeout(this.clearing);
    this.clearing = setTimeout(() => this.tidy(), GRACE_MILLISECONDS).unref();
  }

  /** Clears leftovers away in the background. What fails now is found again the next time. */
  tidy(): void {
    this.cleared = this.cleared
      .then(() => clearLeftovers(this.database, (revision) => this.loaded.delete(revision)))
      .catch(() => {});
  }
}

function roughBytes({ papers, references }: Network): number {
  const columns = [...Object.values(papers.text), ...papers.attributes.values()];
  // Twice the columns themselves, for the indexes and rankings that get derived from them.
  return (
    1 +
    2 * (sumBy(columns, (column) => column.bytes.length) + 8 * references.items.length + 100 * papers.count)
  );
}
