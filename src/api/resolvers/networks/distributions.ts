import { Ctx, Float, Int, Resolver, Root } from 'type-graphql';

import { degreeHistogram } from '../../../network/distributions/degrees';
import { binsOf, logBinsOf, meanOf, type Histogram } from '../../../stats/histogram';
import { checkXMin, fitPowerLaw } from '../../../stats/powerLaw/powerLaw';
import type { NetworkRecord } from '../../../store/records';
import type { Context } from '../../context';
import { argument, computed, computedOptional, optionalArgument } from '../../types/decorators';
import { DegreeBin, DegreeDistribution, Direction, LogBin } from '../../types/distributions';
import { PaperFilter } from '../../types/filters';
import { Network } from '../../types/network';
import { PartialDateScalar } from '../../types/partialDate';
import { PowerLawFit, X_MIN } from '../../types/powerLaw';

@Resolver(() => Network)
export class NetworkDistributionsResolver {
  @computed(() => DegreeDistribution, 'How many papers have each number of citations or references.')
  async degreeDistribution(
    @Root() record: NetworkRecord,
    @argument('direction', () => Direction, 'Count citations or references.', 'IN') direction: 'IN' | 'OUT',
    @optionalArgument(
      'filter',
      () => PaperFilter,
      'Of these papers only, with their links from the whole network.',
    )
    filter: PaperFilter | undefined,
    @optionalArgument('asOf', () => PartialDateScalar, 'As the network stood at the end of this date.')
    asOf: number | undefined,
    @Ctx() { networks }: Context,
  ): Promise<Histogram> {
    const loaded = await networks.load(record);
    return loaded.derive(['degrees', direction, filter, asOf], async () =>
      degreeHistogram(loaded.network, await loaded.papers(filter), direction, asOf),
    );
  }
}

@Resolver(() => DegreeDistribution)
export class DegreeDistributionResolver {
  @computed(() => [DegreeBin], 'One for each degree that occurs, ascending, 0 included.')
  bins(@Root() degrees: Histogram) {
    return binsOf(degrees).map((bin) => ({ ...bin, degree: bin.value }));
  }

  @computed(() => [LogBin], 'Degrees from 1 up in bins that double in width.')
  logBins(@Root() degrees: Histogram) {
    return logBinsOf(degrees);
  }

  @computed(() => Float, 'The mean degree; 0 without papers.')
  mean(@Root() degrees: Histogram) {
    return meanOf(degrees);
  }

  @computed(() => Int, 'The highest degree.')
  max(@Root() degrees: Histogram) {
    return degrees.values.at(-1) ?? 0;
  }

  @computedOptional(
    () => PowerLawFit,
    'The power law that fits the tail. Null when there is too little to fit.',
  )
  powerLaw(
    @Root() degrees: Histogram,
    @optionalArgument('xMin', () => Int, X_MIN)
    xMin: number | null | undefined,
  ) {
    checkXMin(xMin);
    const fit = fitPowerLaw(degrees, xMin ?? undefined);
    return fit && { ...fit, histogram: degrees };
  }
}
