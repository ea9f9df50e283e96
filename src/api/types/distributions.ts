import { Float, Int } from 'type-graphql';
import { enumType, field, output } from './decorators';

export const Direction = enumType('Direction', 'Which links of a paper to count.', {
  IN: 'The citations that it receives.',
  OUT: 'Its references within the network.',
});

@output('The papers that have one degree.')
export class DegreeBin {
  @field(() => Int, 'A number of links.') degree!: number;
  @field(() => Int, 'How many papers have exactly that many.') count!: number;
  @field(() => Float, 'The share of papers with exactly that many.') probability!: number;
  @field(() => Float, 'The share of papers with that many or more.') atLeast!: number;
}

@output('How links are spread over papers.')
export class DegreeDistribution {}

@output('A discrete power law, fitted by exact maximum likelihood (Clauset, Shalizi and Newman 2009).')
export class PowerLawFit {
  @field(() => Float, 'The chance of degree k falls as k to the minus this.') exponent!: number;
  @field(() => Float, 'Of the exponent, taking xMin as given.') standardError!: number;
  @field(() => Int, 'The least degree that the law covers.') xMin!: number;
  @field(() => Int, 'How many papers have that degree or more.') tailCount!: number;
  @field(() => Float, 'The Kolmogorov-Smirnov distance between those papers and the law.')
  ksDistance!: number;
}
