import { LRUCache } from 'lru-cache';
import { selectAuthors, selectPapers, type AuthorFilter, type PaperFilter } from '../network/filters';
import { hIndexBand, type BandOptions } from '../network/hIndexBand';
import { keyFinder } from '../network/keyIndex';
import type { Selection } from '../network/linkDistributions';
import type { Network } from '../network/network';
import { rankAuthors, rankPapers, type AuthorOrder, type PaperOrder } from '../network/rankings';
import { indexWords } from '../network/wordIndex';
import type { Step } from '../stats/work';
import type { Threads } from './threads';

/** A revision in memory, with what has been derived from it. A revision never changes, so nothing goes stale. */
export class LoadedNetwork {
  private readonly derived = new LRUCache<string, Promise<unknown>>({ max: 200 });

  constructor(
    readonly network: Network,
    readonly threads: Threads,
  ) {}

  /** Computes a value once for each key. */
  derive<T>(key: unknown[], compute: () => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    let value = this.derived.get(name) as Promise<T> | undefined;
    if (!value) {
      this.derived.set(name, (value = compute()));
      value.catch(() => this.derived.delete(name));
    }
    return value;
  }

  papers(filter?: PaperFilter | null): Promise<Int32Array> {
    const { title, abstract } = this.network.papers.text;
    const index = () => this.derive(['paper words'], () => this.threads.run(indexWords, [title, abstract]));
    return selectPapers(this.network, filter ?? {}, index);
  }

  authors(filter?: AuthorFilter | null): Promise<Int32Array> {
    const index = () =>
      this.derive(['author words'], () => this.threads.run(indexWords, [this.network.authors.names]));
    return selectAuthors(this.network, filter ?? {}, index);
  }

  /** Runs a step on the papers that a filter picks, once. */
  measure<T>(step: Step<Selection, T>, filter?: PaperFilter | null) {
    return this.derive([step.name, filter], async () =>
      this.threads.run(step, { network: this.network, selection: await this.papers(filter) }),
    );
  }

  band(filter: AuthorFilter, options: BandOptions) {
    return this.derive(['band', filter, options], async () =>
      this.threads.run(hIndexBand, {
        ...options,
        network: this.network,
        authors: await this.authors(filter),
      }),
    );
  }

  /** The main key of a paper or an author, from any key, DOI or ORCID that it has. */
  async mainKey(of: 'papers' | 'authors', key: string) {
    const {
      papers: { text },
      authors,
    } = this.network;
    const build = () =>
      of === 'papers'
        ? keyFinder(text.key, [text.otherKeys, text.doi])
        : keyFinder(authors.keys, [authors.otherKeys]);
    return (await this.derive(['keys', of], () => Promise.resolve(build())))(key);
  }

  paperRanking(order: PaperOrder) {
    return this.derive(['papers', order], () =>
      this.threads.run(rankPapers, { network: this.network, order }),
    );
  }

  authorRanking(order: AuthorOrder) {
    return this.derive(['authors', order], () =>
      this.threads.run(rankAuthors, { network: this.network, order }),
    );
  }
}
