import { UserError } from '../errors';
import type { LoadedNetwork } from '../jobs/loadedNetwork';
import { LIMITS } from '../limits';
import { rankedSlice, type Ranking } from '../network/rankings';
import { textAt } from '../network/textColumn';
import { revisionGone } from '../store/readRevision';
import type { NetworkRecord } from '../store/records';
import { loadAll, type Context } from './context';
import { decodeOpaque, encodeOpaque } from './ids';
import type { AuthorPageArgs, PageArgs, PaperPageArgs } from './types/connections';

/** Gives the rows of a list, in any order; null for all of them. */
type Select = (loaded: LoadedNetwork) => Promise<Int32Array> | Int32Array | null;

export async function paperPage(
  context: Context,
  network: NetworkRecord,
  args: PaperPageArgs,
  select: Select,
) {
  const loaded = await context.networks.load(network);
  const { rows, ...rest } = pageOf(
    network,
    args,
    await loaded.paperRanking(args.orderBy),
    await select(loaded),
  );
  const keys = Array.from(rows, (paper) => textAt(loaded.network.papers.text.key, paper));
  return { ...rest, nodes: () => loadAll(context.papers, network, keys) };
}

export async function authorPage(
  context: Context,
  network: NetworkRecord,
  args: AuthorPageArgs,
  select: Select,
) {
  const loaded = await context.networks.load(network);
  const { rows, ...rest } = pageOf(
    network,
    args,
    await loaded.authorRanking(args.orderBy),
    await select(loaded),
  );
  const keys = Array.from(rows, (author) => textAt(loaded.network.authors.keys, author));
  return { ...rest, nodes: () => loadAll(context.authors, network, keys) };
}

export function checkPageSize(name: string, size: number): void {
  if (size >= 0 && size <= LIMITS.pageSize) return;
  const message = `${name} must be from 0 to ${LIMITS.pageSize}, not ${size}. Ask for the rest in another request.`;
  throw new UserError(message, size < 0 ? 'BAD_USER_INPUT' : 'LIMIT_EXCEEDED');
}

function pageOf(
  network: NetworkRecord,
  { first, after }: PageArgs,
  ranking: Ranking,
  selection: Int32Array | null,
) {
  checkPageSize('first', first);
  const start = after == null ? 0 : offsetOf(after, network);
  const rows = rankedSlice(ranking, selection, start, start + first);
  const [end, totalCount] = [start + rows.length, (selection ?? ranking.rows).length];
  const endCursor = rows.length > 0 ? encodeOpaque('Cursor', network.revision, String(end)) : null;
  return { rows, totalCount, pageInfo: { hasNextPage: end < totalCount, endCursor } };
}

/** Within one revision every list has one fixed order, so an offset is a stable cursor. */
function offsetOf(cursor: string, network: NetworkRecord): number {
  const [kind, revision, offset] = decodeOpaque(cursor);
  if (kind !== 'Cursor' || !/^\d+$/.test(offset)) {
    throw new UserError("after is not a cursor. Give the previous page's pageInfo.endCursor.");
  }
  if (revision !== network.revision) throw revisionGone(network.name);
  return Number(offset);
}
