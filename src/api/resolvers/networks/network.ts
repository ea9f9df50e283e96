import { Args, Ctx, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { NetworkRecord } from '../../../store/records';
import { findByKey, findNetwork, loadAll, type Context } from '../../context';

import { authorPage, paperPage } from '../../pages';
import { listFilterArgument } from '../../paperLists';
import { Author } from '../../types/author';
import { AuthorConnection, AuthorPageArgs, PaperConnection, PaperPageArgs } from '../../types/connections';
import { argument, computed, computedOptional, optionalArgument } from '../../types/decorators';
import { AuthorFilter, type PaperFilter } from '../../types/filters';
import { Community, Network } from '../../types/network';
import { Paper } from '../../types/paper';

const nameArgument = () => argument('name', () => String, "The network's name.");
const keyArgument = () =>
  argument('key', () => String, 'An identifier from any of its sources, a DOI or an ORCID among them.');

@Resolver(() => Network)
export class NetworkResolver {
  @Query(() => [Network], { description: 'Every stored network, by name.' })
  async networks(@Ctx() { networks }: Context) {
    return (await networks.byName()).values();
  }

  @Query(() => Network, { description: 'One network; null if there is none of that name.', nullable: true })
  network(@nameArgument() name: string, @Ctx() context: Context) {
    return findNetwork(context, name);
  }

  @Mutation(() => Boolean, {
    description: 'Deletes a network; false if there was none. Results of its jobs stay.',
  })
  deleteNetwork(@nameArgument() name: string, @Ctx() { networks }: Context) {
    return networks.delete(name);
  }

  @computedOptional(() => Author, "One author, by the source's own identifier.")
  author(@Root() network: NetworkRecord, @keyArgument() key: string, @Ctx() context: Context) {
    return findByKey(context, 'authors', network, key);
  }

  @computedOptional(() => Paper, "One paper, by the source's own identifier.")
  paper(@Root() network: NetworkRecord, @keyArgument() key: string, @Ctx() context: Context) {
    return findByKey(context, 'papers', network, key);
  }

  @computed(() => AuthorConnection, 'Its authors, a page at a time.')
  authors(
    @Root() network: NetworkRecord,
    @optionalArgument('filter', () => AuthorFilter, 'List only these.') filter: AuthorFilter | undefined,
    @Args(() => AuthorPageArgs) page: AuthorPageArgs,
    @Ctx() context: Context,
  ) {
    return authorPage(context, network, page, (loaded) => (filter ? loaded.authors(filter) : null));
  }

  @computed(() => PaperConnection, 'Its papers, a page at a time.')
  papers(
    @Root() network: NetworkRecord,
    @listFilterArgument() filter: PaperFilter | undefined,
    @Args(() => PaperPageArgs) page: PaperPageArgs,
    @Ctx() context: Context,
  ) {
    return paperPage(context, network, page, (loaded) => (filter ? loaded.papers(filter) : null));
  }

  @computed(() => [Community], 'Its communities, by name.')
  async communities(@Root() record: NetworkRecord, @Ctx() { networks, communities }: Context) {
    const { network } = await networks.load(record);
    return loadAll(
      communities,
      record,
      network.communities.map(({ name }) => name),
    );
  }
}
