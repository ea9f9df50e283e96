import { Float } from 'type-graphql';
import { field, optional, output } from './decorators';

@output('A value with its 95 % interval, where the method gives one.')
export class Estimate {
  @field(() => Float, 'The best estimate.') value!: number;
  @optional(() => Float, "The interval's lower end.") lower?: number;
  @optional(() => Float, "The interval's upper end.") upper?: number;
}
