import { Float, Int } from 'type-graphql';
import { field, input, optional, output } from '../decorators';
import { jobType, seedField } from './job';

@input("Where a network's new communities come from.")
export class CommunitiesInput {
  @field(() => String, "The network's name.") network!: string;
  @optional(
    () => String,
    'An attribute or variable, such as journal, documentType or importedCommunity: each value becomes a community. Leave it out to detect communities from the links, by the Louvain method.',
  )
  variable?: string;
  @seedField() seed!: number;
}

@output('The communities that a job gave a network.')
class CommunityAssignment {
  @field(() => Int, 'How many communities there are now.') communityCount!: number;
  @field(() => Int, 'Papers in none, because they have no value or, in detection, no links.')
  unassignedPaperCount!: number;
  @optional(
    () => Float,
    'The share of links inside communities, less the share expected by chance (Newman and Girvan 2004), ignoring direction. Null without links.',
  )
  modularity?: number;
  @field(() => String, 'The revision of the network that has these communities.') revision!: string;
}

export const CommunitiesJob = jobType('CommunitiesJob', "Sets a network's communities.", CommunityAssignment);
