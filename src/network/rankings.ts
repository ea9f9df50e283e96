import { sharedArray } from '../stats/sharedArray';
import { UNDATED } from './dates';
import { authorIndicators, type AuthorIndicators } from './indicators';
import { lengthsOf } from './lists';
import type { Network } from './network';
import { positions } from './sortedSets';
import { unpackTexts } from './textColumn';

/** All papers or all authors in one order, and each one's place in it. */
export interface Ranking {
  rows: Int32Array;
  places: Int32Array;
}

type Comparison = (a: number, b: number) => number;

function highestFirst(values: ArrayLike<number>): Comparison {
  return (a, b) => values[b] - values[a];
}

function byIndicators(...names: (keyof AuthorIndicators)[]) {
  return (network: Network): Comparison => {
    const all = Array.from({ length: network.authors.count }, (_, author) =>
      authorIndicators(network, author),
    );
    const [first, second] = names.map((name) =>
      highestFirst(all.map((indicators) => indicators[name] ?? -1)),
    );
    return (a, b) => first(a, b) || second(a, b);
  };
}

function byDate(direction: 1 | -1) {
  return ({ papers: { dates } }: Network): Comparison =>
    (a, b) =>
      Number(dates[a] === UNDATED) - Number(dates[b] === UNDATED) || direction * (a - b);
}

const PAPER_ORDERS = {
  CITATION_COUNT: (network: Network) => highestFirst(lengthsOf(network.citedBy)),
  NEWEST: byDate(-1),
  OLDEST: byDate(1),
};

const AUTHOR_ORDERS = {
  H_INDEX: byIndicators('hIndex', 'citationCount'),
  CITATION_COUNT: byIndicators('citationCount', 'hIndex'),
  PAPER_COUNT: byIndicators('paperCount', 'citationCount'),
  NAME: (network: Network): Comparison => {
    const names = unpackTexts(network.authors.names);
    const collator = new Intl.Collator('en');
    return (a, b) => collator.compare(names[a], names[b]);
  },
};

export type PaperOrder = keyof typeof PAPER_ORDERS;
export type AuthorOrder = keyof typeof AUTHOR_ORDERS;

export function rankPapers({ network, order }: { network: Network; order: PaperOrder }): Ranking {
  return rank(network.papers.count, PAPER_ORDERS[order](network));
}

export function rankAuthors({ network, order }: { network: Network; order: AuthorOrder }): Ranking {
  return rank(network.authors.count, AUTHOR_ORDERS[order](network));
}

function rank(count: number, compare: Comparison): Ranking {
  const sorted = positions(0, count).sort((a, b) => compare(a, b) || a - b);
  const places = sharedArray(Int32Array, count);
  sorted.forEach((row, place) => (places[row] = place));
  return { rows: sharedArray(Int32Array, sorted), places };
}

/** The part of a selection from `start` up to `end` in a ranking's order. Without a selection, of all rows. */
export function rankedSlice(
  { rows, places }: Ranking,
  selection: Int32Array | null,
  start: number,
  end: number,
) {
  if (!selection) return rows.subarray(start, end);
  const sorted = selection.map((row) => places[row]).sort();
  return sorted.subarray(start, end).map((place) => rows[place]);
}
