import { Float } from 'type-graphql';
import type { ModelFitOptions } from '../../jobs/kinds/modelFit';
import { enumType, field, input, optional, output } from './decorators';
import { Estimate } from './estimate';
import { PaperFilter } from './filters';
import { jobType } from './job';
import { seedField } from './simulation';

const FitMethod = enumType('FitMethod', 'How to find the weights.', {
  LIKELIHOOD: 'Maximise the likelihood of the real links. Gives intervals.',
});

@input('A fit of the three-feature model (Amancio, Oliveira and Costa 2012).')
export class ModelFitInput implements ModelFitOptions {
  @field(() => String, "The network's name.") network!: string;
  @optional(() => PaperFilter, 'Fit only these papers, and the links among them.') filter?: PaperFilter;
  @field(() => FitMethod, 'How to find the weights.', 'LIKELIHOOD') method!: 'LIKELIHOOD';
  @seedField() seed!: number;
}

@output('One number for each rule of the model.')
class FeatureValues {
  @field(() => Float, 'For citing what is much cited.') topology!: number;
  @optional(() => Float, 'For citing what is similar. Null for a network without abstracts.')
  content?: number;
  @field(() => Float, 'For citing what is recent.') age!: number;
}

@output('The six measures on which a network and its simulated twin are compared.')
class NetworkMeasures {
  @field(() => Float, 'The power-law exponent of in-degrees from 1 up.') inDegreeExponent!: number;
  @field(() => Float, 'The mean undirected distance between connected papers.') pathLengthMean!: number;
  @field(() => Float, 'The standard deviation of that distance.') pathLengthSd!: number;
  @optional(
    () => Float,
    "The mean cosine between linked papers' abstracts. Null for a network without abstracts.",
  )
  similarityMean?: number;
  @optional(() => Float, 'The standard deviation of that cosine.') similaritySd?: number;
  @field(() => Float, 'The power-law exponent of the time from a paper to its citations.')
  ageExponent!: number;
}

@output('How often references follow each rule, and how well a twin grown that way resembles the network.')
class ModelFit {
  @field(() => Estimate, 'Alpha: the share of references picked for being much cited.') topology!: Estimate;
  @field(() => Estimate, 'Beta: the share picked for similar content.') content!: Estimate;
  @field(() => Estimate, 'Lambda: the share picked for being recent.') age!: Estimate;
  @field(() => Float, 'Epsilon squared: the weighted squared relative error of the six measures.')
  squaredError!: number;
  @field(() => FeatureValues, 'Epsilon squared of each single-feature model, divided by squaredError.')
  singleFeatureRatios!: FeatureValues;
  @field(() => NetworkMeasures, 'Of the real links.') observed!: NetworkMeasures;
  @field(() => NetworkMeasures, 'Of a twin grown with the fitted weights.') simulated!: NetworkMeasures;
  @field(() => [String], 'What was left out, sampled or changed for this network.') warnings!: string[];
}

export const ModelFitJob = jobType('ModelFitJob', 'Fits the three-feature model to a network.', ModelFit);
