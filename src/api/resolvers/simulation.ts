import { Resolver, Root } from 'type-graphql';
import type { NetworkRecord } from '../../store/records';
import { computedOptional } from '../types/decorators';
import { Network } from '../types/network';
import { Simulation } from '../types/simulation';

@Resolver(() => Network)
export class NetworkSimulationResolver {
  @computedOptional(() => Simulation, 'The parameters and seed that grew it. Null for an imported network.')
  simulation(@Root() { simulation }: NetworkRecord) {
    return simulation ? (JSON.parse(simulation) as Simulation) : null;
  }
}
