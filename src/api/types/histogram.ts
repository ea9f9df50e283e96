import { Float } from 'type-graphql';
import { field, output } from './decorators';

@output('One value of a distribution.')
export class HistogramBin {
  @field(() => Float, 'A degree, a path length, an age in periods, or the centre of a similarity bin.')
  value!: number;
  @field(() => Float, 'How many papers, pairs or links have it.') count!: number;
  @field(() => Float, 'The share that have it.') probability!: number;
  @field(() => Float, 'The share that have it or more.') atLeast!: number;
}
