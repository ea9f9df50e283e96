import { chunk, sumBy } from 'es-toolkit';
import { z } from 'zod';
import { UserError } from '../../errors';
import { counted } from '../../wording';
import { shortId } from '../formats/json/openAlex';
import { count } from '../formats/json/vendor';
import { checkOpenAlexQuery, type OpenAlexQuery } from './query';
import { request, type Connection } from './request';

const PAGE_SIZE = 100;
const MOST_OR_VALUES = 100;
const DOLLARS_A_REQUEST = { filter: 0.0001, search: 0.001 };

/** One list of works to page through. */
export interface Listing {
  filter: string;
  search?: string;
  /** For a list of citing works: the ids that they cite. */
  cited?: string[];
}

export interface Plan {
  listings: (Listing & { count: number })[];
  /** What planning itself took from the budget. */
  requests: number;
  warnings: string[];
}

const Page = z.object({
  meta: z.object({ count: z.number(), next_cursor: z.string().nullish() }),
  results: z.array(z.looseObject({ id: shortId })),
});
const Author = z.object({ id: shortId, works_count: count });

export async function pageOf(
  connection: Connection,
  { filter, search = '' }: Listing,
  select: string,
  cursor: string,
  size = PAGE_SIZE,
) {
  const page = await request(
    connection,
    'works',
    { filter, search, select, cursor, per_page: String(size) },
    Page,
  );
  if (!page)
    throw new UserError(
      'There is no OpenAlex API at OPENALEX_URL. Give its root, without /works.',
      'UNAVAILABLE',
    );
  const next = page.results.length > 0 && page.meta.next_cursor !== cursor ? page.meta.next_cursor : null;
  return { works: page.results, count: page.meta.count, next: next ?? null };
}

async function withCount(connection: Connection, listing: Listing) {
  return { ...listing, count: (await pageOf(connection, listing, 'id', '*', 1)).count };
}

async function planAuthor(connection: Connection, key: string): Promise<Plan> {
  const author = await request(connection, `authors/${key}`, { select: 'id,works_count' }, Author);
  if (!author) {
    throw new UserError(
      `OpenAlex has no author ${key}. A profile that was merged has a new id: look the name up on openalex.org.`,
      'NOT_FOUND',
    );
  }
  // An ORCID or a merged id can lead to a bucket.
  checkOpenAlexQuery({ author: author.id, maxWorks: 1 });
  const own = { filter: `authorships.author.id:${author.id}` };
  const ids: string[] = [];
  let requests = 0;
  for (let cursor: string | null = '*'; cursor; requests++) {
    const page = await pageOf(connection, own, 'id', cursor);
    ids.push(...page.works.map(({ id }) => id));
    cursor = page.next;
  }
  const listings: Plan['listings'] = [{ ...own, count: ids.length }];
  for (const cited of chunk(ids, MOST_OR_VALUES)) {
    const filter = `cites:${cited.join('|')},authorships.author.id:!${author.id}`;
    listings.push(await withCount(connection, { filter, cited }));
    requests++;
  }
  const warnings = [];
  if (key.startsWith('A') && key !== author.id)
    warnings.push(`OpenAlex has merged the author ${key} into ${author.id}.`);
  if (author.works_count && author.works_count > ids.length) {
    warnings.push(
      `The OpenAlex profile counts ${counted(author.works_count, 'work')}, but OpenAlex lists ${ids.length} for the author. ` +
        'Its lists miss works outside its core corpus, and works where the author comes after the 100th place.',
    );
  }
  return { listings, requests, warnings };
}

/** Counts what a query would download, with a few cheap requests. */
export async function planOf(connection: Connection, query: OpenAlexQuery): Promise<Plan> {
  const { author, search, filter } = checkOpenAlexQuery(query);
  if (author) return planAuthor(connection, author);
  return { listings: [await withCount(connection, { search, filter })], requests: 1, warnings: [] };
}

export interface OpenAlexEstimate {
  /** What matches, before the cap. For an author of over 100 works an upper bound: a citing work can count twice. */
  works: number;
  /** Paid requests, at most: up to the cap for a search or filter, and for everything for an author. */
  requests: number;
  costUsd: number;
  /** A search or filter would be cut at maxWorks, and an author refused. */
  overCap: boolean;
  warnings: string[];
}

export function estimateOf(plan: Plan, query: OpenAlexQuery): OpenAlexEstimate {
  const { author, search, filter, maxWorks } = checkOpenAlexQuery(query);
  const works = sumBy(plan.listings, ({ count }) => count);
  // The end of a list can show only as an empty page.
  const pagesFor = (count: number) => count && Math.ceil(count / PAGE_SIZE) + 1;
  const overCap = works > maxWorks;
  const pages =
    overCap && !author
      ? Math.ceil(maxWorks / PAGE_SIZE)
      : sumBy(plan.listings, ({ count }) => pagesFor(count));
  const requests = plan.requests + pages;
  const price = DOLLARS_A_REQUEST[search || /\.search\b/.test(filter) ? 'search' : 'filter'];
  return {
    works,
    requests,
    costUsd: Number((requests * price).toFixed(4)),
    overCap,
    warnings: plan.warnings,
  };
}

/** What a download would take, so that the user sees it first. */
export async function estimateOpenAlex({
  query,
  ...connection
}: Connection & { query: OpenAlexQuery }): Promise<OpenAlexEstimate> {
  return estimateOf(await planOf(connection, query), query);
}
