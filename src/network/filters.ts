import { UserError } from '../errors';
import { quoted, suggestion } from '../wording';
import { firstDayOf, formatDate, lastDayOf, UNDATED, type PartialDate } from './dates';
import type { Network } from './network';
import { positions } from './sortedSets';
import { searchWords, type WordIndex } from './wordIndex';

export interface AuthorFilter {
  search?: string | null;
  community?: string | null;
}

export interface PaperFilter extends AuthorFilter {
  from?: PartialDate | null;
  to?: PartialDate | null;
}

/** Gives the word index, which is only built once somebody searches. */
type LazyIndex = () => Promise<WordIndex>;

/** The papers that a filter picks, ascending. */
export async function selectPapers(
  network: Network,
  filter: PaperFilter,
  index: LazyIndex,
): Promise<Int32Array> {
  const { count, dates, days, community } = network.papers;
  let selection = filter.search ? searchWords(await index(), filter.search, 'whole') : positions(0, count);
  if (filter.from || filter.to) {
    const [first, last] = dayRange(filter);
    selection = selection.filter(
      (paper) => dates[paper] !== UNDATED && days[paper] >= first && days[paper] <= last,
    );
  }
  return withinCommunity(network, selection, community, filter.community);
}

/** The authors that a filter picks, ascending. */
export async function selectAuthors(
  network: Network,
  filter: AuthorFilter,
  index: LazyIndex,
): Promise<Int32Array> {
  const { count, community } = network.authors;
  const selection = filter.search
    ? searchWords(await index(), filter.search, 'beginning')
    : positions(0, count);
  return withinCommunity(network, selection, community, filter.community);
}

export function dayRange({ from, to }: Pick<PaperFilter, 'from' | 'to'>): [first: number, last: number] {
  if (from && to && firstDayOf(from) > lastDayOf(to)) {
    throw new UserError(`from (${formatDate(from)}) is later than to (${formatDate(to)}). Swap them.`);
  }
  return [from ? firstDayOf(from) : -Infinity, to ? lastDayOf(to) : Infinity];
}

function withinCommunity(network: Network, selection: Int32Array, column: Int32Array, name?: string | null) {
  if (name == null) return selection;
  const names = network.communities.map((community) => community.name);
  const wanted = names.indexOf(name);
  if (wanted < 0)
    throw new UserError(`This network has no community ${quoted(name)}. ${suggestion(name, names)}`);
  return selection.filter((row) => column[row] === wanted);
}
