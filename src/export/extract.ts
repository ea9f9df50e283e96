import type { HistoryOptions } from '../network/authors/history';
import type { Network } from '../network/network';

/** The part of a network that a file is written from. Both lists ascend. */
export interface Extract {
  network: Network;
  papers: Int32Array;
  authors: Int32Array;
  history: HistoryOptions;
}

/** Small, because queries wait while a batch is made. */
const BATCH_SIZE = 300;

/** The rows of all the items. Items without rows count towards a batch too, so that each takes a short time. */
export function* inBatches<Row>(items: Int32Array, rowsOf: (item: number) => Row[]): Generator<Row[]> {
  let batch: Row[] = [];
  let itemCount = 0;
  for (const item of items) {
    for (const row of rowsOf(item)) batch.push(row);
    if (++itemCount + batch.length < BATCH_SIZE) continue;
    yield batch;
    [batch, itemCount] = [[], 0];
  }
  yield batch;
}

/** For each paper of the network, its number in the extract, from 1; 0 if it is left out. */
export function paperNumbers({ network, papers }: Extract): Int32Array {
  const numbers = new Int32Array(network.papers.count);
  for (let at = 0; at < papers.length; at++) numbers[papers[at]] = at + 1;
  return numbers;
}

/** A row for each link that has both ends in the extract. */
export function linkBatches<Name, Row>(
  extract: Extract,
  nameOf: (paper: number) => Name,
  rowOf: (citing: Name, cited: Name) => Row,
) {
  const numbers = paperNumbers(extract);
  const { offsets, items } = extract.network.references;
  return inBatches(extract.papers, (citing) => {
    const name = nameOf(citing);
    const rows: Row[] = [];
    for (let at = offsets[citing]; at < offsets[citing + 1]; at++)
      if (numbers[items[at]] > 0) rows.push(rowOf(name, nameOf(items[at])));
    return rows;
  });
}
