import type { GraphQLInputType, GraphQLResolveInfo } from 'graphql';
import { GraphQLJSON } from 'graphql-scalars';
import { Info, Resolver, Root } from 'type-graphql';
import type { NetworkRecord } from '../../../store/records';
import { asWritten } from '../../asWritten';
import { computedOptional } from '../../types/decorators';
import { Network } from '../../types/network';
import { Simulation, ThreeFeatureSimulation } from '../../types/jobs/simulation';

@Resolver(() => Network)
export class NetworkSimulationResolver {
  @computedOptional(() => Simulation, 'The parameters and seed that grew it. Null for an imported network.')
  simulation(@Root() { simulation }: NetworkRecord) {
    return simulation ? (JSON.parse(simulation) as Simulation) : null;
  }
}

@Resolver(() => ThreeFeatureSimulation)
export class TwinFilterResolver {
  @computedOptional(
    () => GraphQLJSON,
    'The PaperFilter that picked its papers. Null unless it is the twin of a filtered fit.',
  )
  filter(@Root() { filter }: { filter?: object }, @Info() { schema }: GraphQLResolveInfo) {
    return filter && asWritten(filter, schema.getType('PaperFilter') as GraphQLInputType);
  }
}
