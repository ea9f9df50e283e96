import { Float, Int } from 'type-graphql';
import type { ExperimentOptions } from '../../../jobs/kinds/visibilityExperiment';
import {
  PAPER_POPULATION,
  PAPER_PRODUCTIVITY,
  type VisibilityModel as ModelName,
} from '../../../models/visibility/design';
import { field, input, optional, output } from '../decorators';
import { Estimate } from '../estimate';
import { jobType, seedField } from './job';
import { VisibilityModel } from './simulation';

@input('A community of the experiment.')
class VisibilityCommunityInput {
  @field(() => String, 'Unique within the experiment.') name!: string;
  @field(() => Float, 'How likely its papers are to be cited, relative to the others. Above 0.')
  fitness!: number;
}

@input('In each community, round(m · y^−γ) authors publish y papers a year, where γ = log m / log s.')
class ProductivityInput {
  @field(() => Int, 'm: how many authors publish one paper a year.', PAPER_PRODUCTIVITY.mostAuthors)
  mostAuthors!: number;
  @field(() => Int, 's: the yearly output that just one author has.', PAPER_PRODUCTIVITY.mostPapers)
  mostPapers!: number;
  @field(
    () => [Int],
    'The values of y. One that no author has is left out.',
    PAPER_PRODUCTIVITY.papersPerYear,
  )
  papersPerYear!: number[];
}

@input(
  'The visibility experiment of Amancio, Oliveira and Costa (2012). The defaults are its Figures 3 and 4.',
)
export class VisibilityExperimentInput implements ExperimentOptions {
  @field(() => [VisibilityModel], 'Each is run with each number of references.', [
    'UNI',
    'PREF',
    'PREFC',
    'DBPREF',
  ])
  models!: ModelName[];
  @field(() => [Int], 'How many earlier papers each paper cites.', [5, 20]) references!: number[];
  @field(
    () => [VisibilityCommunityInput],
    'Any number, each with the same authors and output.',
    PAPER_POPULATION.communities,
  )
  communities!: VisibilityCommunityInput[];
  @field(() => ProductivityInput, 'Who publishes how much.', PAPER_PRODUCTIVITY)
  productivity!: ProductivityInput;
  @field(() => Int, 'How many years to grow.', 25) years!: number;
  @field(() => Int, 'How many networks to grow for each setting.', 20) replicates!: number;
  @seedField() seed!: number;
}

@output("A class's mean at the end of one year. Intervals are over the replicates.")
class VisibilityPoint {
  @field(() => Int, 'From 1.') year!: number;
  @field(() => Estimate, 'The mean h-index.') hIndex!: Estimate;
  @field(() => Estimate, 'The mean citations of an author.') citationCount!: Estimate;
  @optional(
    () => Estimate,
    'hIndex minus that under the control; negative is a loss. Null without a control.',
  )
  hIndexGain?: Estimate;
  @optional(() => Estimate, 'citationCount minus that under the control. Null without a control.')
  citationCountGain?: Estimate;
}

@output('One line of a figure: the authors of one community who publish papersPerYear papers a year.')
class VisibilityCurve {
  @field(() => VisibilityModel, 'How references were picked.') model!: ModelName;
  @optional(() => VisibilityModel, 'The same model without fitness; null if it uses none.')
  control?: ModelName;
  @field(() => Int, 'References in each paper.') references!: number;
  @field(() => String, "The community's name.") community!: string;
  @field(() => Float, "The community's fitness, which UNI and PREFC ignore.") fitness!: number;
  @field(() => Int, "Each author's yearly output.") papersPerYear!: number;
  @field(() => Int, 'How many such authors the community has.') authorCount!: number;
  @field(() => [VisibilityPoint], 'One a year.') points!: VisibilityPoint[];
}

@output('How visibility changes the growth of the h-index.')
class VisibilityExperiment {
  @field(() => [VisibilityCurve], 'By model, references, community and output.') curves!: VisibilityCurve[];
}

export const VisibilityExperimentJob = jobType(
  'VisibilityExperimentJob',
  'Runs the visibility experiment.',
  VisibilityExperiment,
);
