import { Float, Int } from 'type-graphql';
import { enumType, field, optional, output } from './decorators';

const NetworkKind = enumType('NetworkKind', 'Where a network came from.', {
  REAL: 'Imported from files.',
  SIMULATED: 'Made by a model. Its links are not real citations.',
});

@output('A set of papers, their authors and the citations among them.')
export class Network {
  @field(() => String, 'Unique on this server.') name!: string;
  @field(() => NetworkKind, 'Whether it is real or simulated.') kind!: string;
  @field(() => String, 'Changes whenever the contents do.') revision!: string;
  @field(() => Int, 'How many papers it holds.') paperCount!: number;
  @field(() => Int, 'How many authors it holds.') authorCount!: number;
  @field(() => Int, 'Distinct links between papers of this network.') citationCount!: number;
  @optional(
    () => String,
    'Why histories are empty, when the source gave no references or no dates; else null.',
  )
  historyUnavailableReason?: string;
}

@output(
  'A field, topic or group. A paper is in at most one; an author is in the one that most of their papers are.',
)
export class Community {
  @field(() => String, 'Unique within its network.') name!: string;
  @optional(() => Float, 'The fitness that a simulation gave it.') fitness?: number;
  @field(() => Int, 'How many papers belong to it.') paperCount!: number;
  @field(() => Int, 'How many authors belong to it.') authorCount!: number;
}
