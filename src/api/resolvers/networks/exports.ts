import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, Info, Resolver, Root } from 'type-graphql';
import type { NetworkRecord } from '../../../store/records';
import type { Context } from '../../context';
import { exportPath, extractOf } from '../../exports';
import { computed } from '../../types/decorators';
import { ExportArgs } from '../../types/export';
import { Network } from '../../types/network';

@Resolver(() => Network)
export class NetworkExportResolver {
  @computed(
    () => String,
    'The path on this server to GET this revision as a file. step, from, to and selfCitations are for HISTORIES.',
  )
  async exportUrl(
    @Root() network: NetworkRecord,
    @Args(() => ExportArgs) args: ExportArgs,
    @Ctx() { networks }: Context,
    @Info() { schema }: GraphQLResolveInfo,
  ) {
    // A mistake shows now, not at the download.
    await extractOf(networks, network, args);
    return exportPath(schema, network, args);
  }
}
