import { append } from '../collections';
import { sharedArray } from '../stats/sharedArray';
import { UNDATED } from './dates';
import { lengthAt, listAt } from './lists';
import { NONE, type Network } from './network';
import { firstWhere, intersect } from './sortedSets';

/**
 * The disruption index of each given paper (Funk and Owen-Smith 2017; Wu, Wang and Evans 2019): those who cite it
 * and none of its references, less those who cite both, over these and the later papers that cite only references.
 * NaN for a paper without a date or references, or with none of the three.
 */
export function disruptionIndices({
  network,
  asked,
}: {
  network: Network;
  asked: ArrayLike<number>;
}): Float64Array {
  const {
    papers: { count, days },
    references,
    citedBy,
  } = network;
  const indices = sharedArray(Float64Array, asked.length).fill(NaN);
  // A hub's citers are marked once for all the papers that cite it, and not once for each.
  const citesHub = new Int32Array(count).fill(NONE);
  const seenFor = new Int32Array(count).fill(NONE);

  function indexOf(paper: number, hub: number, turn: number): number {
    const firstLater = firstWhere(count, (other) => days[other] > days[paper]);
    const hubCiters = listAt(citedBy, hub);
    let citeReferences = hubCiters.length - firstWhere(hubCiters.length, (at) => hubCiters[at] >= firstLater);
    const own = listAt(references, paper);
    const { offsets, items } = citedBy;
    for (const reference of own) {
      if (reference === hub) continue;
      for (let at = offsets[reference + 1] - 1; at >= offsets[reference] && items[at] >= firstLater; at--) {
        const other = items[at];
        if (citesHub[other] === hub || seenFor[other] === turn) continue;
        seenFor[other] = turn;
        citeReferences++;
      }
    }
    const citers = listAt(citedBy, paper);
    let [both, bothButNotLater] = [0, 0];
    for (const other of citers) {
      if (other >= firstLater) both += Number(citesHub[other] === hub || seenFor[other] === turn);
      else bothButNotLater += Number(intersect(own, listAt(references, other)).length > 0);
    }
    return (citers.length - 2 * (both + bothButNotLater)) / (citers.length + citeReferences - both);
  }

  for (const [hub, turns] of byMostCitedReference(network, asked)) {
    for (const citing of listAt(citedBy, hub)) citesHub[citing] = hub;
    for (const turn of turns) indices[turn] = indexOf(asked[turn], hub, turn);
  }
  return indices;
}

/** The places in `asked` of the papers that have a date and references. */
function byMostCitedReference({ papers, references, citedBy }: Network, asked: ArrayLike<number>) {
  const groups = new Map<number, number[]>();
  const moreCited = (a: number, b: number) => (lengthAt(citedBy, b) > lengthAt(citedBy, a) ? b : a);
  for (let turn = 0; turn < asked.length; turn++) {
    const cited = listAt(references, asked[turn]);
    if (cited.length > 0 && papers.dates[asked[turn]] !== UNDATED)
      append(groups, cited.reduce(moreCited), turn);
  }
  return groups;
}
