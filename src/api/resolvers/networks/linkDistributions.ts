import { Ctx, Resolver, Root } from 'type-graphql';
import {
  measureCitationAge,
  measureLinkSimilarity,
  measurePathLengths,
} from '../../../network/distributions/linkDistributions';
import type { NetworkRecord } from '../../../store/records';
import type { Context } from '../../context';
import { computed, computedOptional, optionalArgument } from '../../types/decorators';
import { CitationAge, LinkSimilarity, PathLengths } from '../../types/distributions';
import { PaperFilter } from '../../types/filters';
import { Network } from '../../types/network';

const citedFilter = () =>
  optionalArgument(
    'filter',
    () => PaperFilter,
    'Only the citations that these papers receive, from the whole network.',
  );

@Resolver(() => Network)
export class LinkDistributionsResolver {
  @computed(() => PathLengths, 'The distances between connected papers, ignoring the direction of links.')
  async pathLengths(
    @Root() record: NetworkRecord,
    @optionalArgument('filter', () => PaperFilter, 'Only paths that stay among these papers.')
    filter: PaperFilter | undefined,
    @Ctx() { networks }: Context,
  ) {
    return (await networks.load(record)).measure(measurePathLengths, filter);
  }

  @computedOptional(() => LinkSimilarity, 'How alike linked papers are. Null when no link has two abstracts.')
  async linkSimilarity(
    @Root() record: NetworkRecord,
    @citedFilter() filter: PaperFilter | undefined,
    @Ctx() { networks }: Context,
  ) {
    return (await networks.load(record)).measure(measureLinkSimilarity, filter);
  }

  @computedOptional(
    () => CitationAge,
    'How old papers are when they are cited. Null when no link has two dates.',
  )
  async citationAge(
    @Root() record: NetworkRecord,
    @citedFilter() filter: PaperFilter | undefined,
    @Ctx() { networks }: Context,
  ) {
    return (await networks.load(record)).measure(measureCitationAge, filter);
  }
}
