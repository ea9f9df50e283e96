import { mean, range, sum } from 'es-toolkit';
import { periodsOf } from '../../network/citationAge';
import { UNDATED } from '../../network/dates';
import { linksAmong } from '../../network/links';
import { listAt } from '../../network/lists';
import { NONE, type Network } from '../../network/network';
import { positions } from '../../network/sortedSets';
import { mapEstimate, studentEstimate, type Estimate } from '../../stats/estimate';

/** Citing papers are dealt into this many groups for the jackknife, since one paper's references go together. */
const GROUPS = 40;

/** Links to earlier periods: how many each community received, and how many each period made. */
interface Tally {
  received: Float64Array;
  made: Float64Array;
}

/**
 * The maximum-likelihood fitness of each community under DBPREF, relative to the largest one.
 * Null where there is nothing to go by.
 */
export function estimateVisibility(network: Network): (Estimate | null)[] {
  const { exposures, groups, sizes } = evidenceOf(network);
  const largest = sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size), 0));
  const relative = (fitness: Float64Array) => fitness.map((value) => Math.log(value / fitness[largest]));
  const all = combined(groups);
  const fitness = maximise(
    all,
    exposures,
    all.received.map(() => 1),
  );
  const without = groups.map((group) => relative(maximise(combined([all], group), exposures, fitness)));

  return Array.from(relative(fitness).subarray(0, sizes.length), (logFitness, community) => {
    const citable = exposures.some((exposure, period) => exposure[community] > 0 && all.made[period] > 0);
    if (!citable || all.received[largest] === 0) return null;
    const values = without.map((each) => each[community]);
    const centre = mean(values);
    const variance = (GROUPS - 1) * mean(values.map((value) => (value - centre) ** 2));
    return mapEstimate(studentEstimate(logFitness, Math.sqrt(variance), GROUPS - 1), Math.exp);
  });
}

function evidenceOf(network: Network) {
  const papers = positions(0, network.papers.count).filter(
    (paper) => network.papers.dates[paper] !== UNDATED,
  );
  const { periods } = periodsOf(network, papers);
  const references = linksAmong(network, papers);
  // Papers without a community compete for citations too, as one more.
  const count = network.communities.length;
  const communityOf = papers.map((paper) =>
    network.papers.community[paper] === NONE ? count : network.papers.community[paper],
  );
  const periodNumber = new Map([...new Set(periods)].map((period, number) => [period, number]));

  const gains = range(periodNumber.size).map(() => new Float64Array(count + 1));
  const groups = range(GROUPS).map(() => ({
    received: new Float64Array(count + 1),
    made: new Float64Array(gains.length),
  }));
  const periodOf = periods.map((period) => periodNumber.get(period)!);
  periodOf.forEach((period, citing) => {
    gains[period][communityOf[citing]]++;
    for (const cited of listAt(references, citing)) {
      gains[Math.max(period, periodOf[cited])][communityOf[cited]]++;
      if (periodOf[cited] >= period) continue;
      groups[citing % GROUPS].received[communityOf[cited]]++;
      groups[citing % GROUPS].made[period]++;
    }
  });

  // Each community's total of citations plus one, as each period begins.
  const exposures = [new Float64Array(count + 1)];
  for (const gain of gains.slice(0, -1))
    exposures.push(exposures.at(-1)!.map((total, community) => total + gain[community]));
  const sizes = network.communities.map(() => 0);
  for (const community of network.papers.community) if (community !== NONE) sizes[community]++;
  return { exposures, groups, sizes };
}

function combined(tallies: Tally[], without?: Tally): Tally {
  const total = (part: keyof Tally) =>
    tallies[0][part].map(
      (_, at) => sum(tallies.map((tally) => tally[part][at])) - (without?.[part][at] ?? 0),
    );
  return { received: total('received'), made: total('made') };
}

/** By the minorise-maximise iteration of Hunter (2004), which never lowers the likelihood. */
function maximise({ received, made }: Tally, exposures: Float64Array[], start: Float64Array): Float64Array {
  let fitness = start;
  for (let round = 0, moving = true; moving && round < 1000; round++) {
    const before = fitness;
    const expected = new Float64Array(before.length);
    made.forEach((links, period) => {
      if (links === 0) return;
      const exposure = exposures[period];
      const rate =
        links / exposure.reduce((total, amount, community) => total + amount * before[community], 0);
      for (let community = 0; community < expected.length; community++)
        expected[community] += rate * exposure[community];
    });
    fitness = received.map((links, community) => links && links / expected[community]);
    moving = fitness.some((value, community) => Math.abs(value - before[community]) > 1e-7 * value);
  }
  return fitness;
}
