import { Float, Int } from 'type-graphql';
import { TimeStep } from './author';
import { enumType, field, optional, output } from './decorators';
import { HistogramBin } from './histogram';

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

@output('The papers in one of the bins 1, 2 to 3, 4 to 7…, which even out a sparse tail.')
export class LogBin {
  @field(() => Int, 'Its least degree.') from!: number;
  @field(() => Int, 'Its highest degree.') to!: number;
  @field(() => Float, 'The geometric mean of the two.') centre!: number;
  @field(() => Int, 'How many papers it holds.') count!: number;
  @field(() => Float, 'Their share of all papers, divided by the number of degrees in the bin.')
  density!: number;
}

@output('A distribution over links or pairs of papers.')
class Distribution {
  @field(() => [HistogramBin], 'One for each value that occurs, ascending.') bins!: HistogramBin[];
  @field(() => Float, 'How many links or pairs it covers.') count!: number;
  @field(() => Float, 'The mean; 0 when count is.') mean!: number;
  @field(() => Float, 'The standard deviation, dividing by count.') sd!: number;
}

@output('The lengths of shortest paths, over unordered connected pairs.')
export class PathLengths extends Distribution {
  @optional(
    () => Int,
    'Null when exact. Above 50,000 papers, how many sampled papers the estimate comes from.',
  )
  sampledSources?: number;
}

@output("The cosine of linked abstracts' word counts, in 50 equal bins.")
export class LinkSimilarity extends Distribution {}

@output('The periods from a cited paper to the citing one; negative where the cited paper came out later.')
export class CitationAge extends Distribution {
  @field(() => TimeStep, 'MONTH where at least 90 % of the dated papers have one.') period!: string;
  @optional(
    () => Float,
    'Of a power law over ages from 1 to the longest. Null with fewer than two such ages.',
  )
  exponent?: number;
}
