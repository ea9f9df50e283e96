import { Int } from 'type-graphql';
import { field, output } from './decorators';

@output('The authors whose first dated paper in this network is from the same year.')
export class Cohort {
  @field(() => Int, 'The year in which they began.') year!: number;
}
