import { Float } from 'type-graphql';
import { field, input, optional, output } from '../decorators';
import { Estimate } from '../estimate';

@input('The value of one covariate. Give exactly one of number and category.')
export class CovariateValueInput {
  @field(() => String, 'As in the fit.') variable!: string;
  @optional(() => Float, 'In its own units, before any logarithm.') number?: number;
  @optional(() => String, 'One of its labels.') category?: string;
}

@output('The value that a prediction used for one covariate.')
class CovariateValue {
  @field(() => String, 'As in the fit.') variable!: string;
  @field(() => String, 'The given value, or else the typical one.') value!: string;
}

@output('The response expected at one quantile.')
class QuantilePrediction {
  @field(() => Float, 'The level among observations above the hurdle that have these covariates.')
  quantile!: number;
  @field(() => Estimate, 'The count, or the continuous response, at that level.') response!: Estimate;
}

@output(
  "What a model expects for given covariates. Intervals cover the coefficients' error, not one paper's spread.",
)
export class Prediction {
  @field(() => [CovariateValue], 'Every covariate of the model.') values!: CovariateValue[];
  @optional(() => Estimate, 'The chance of being little cited; null without a hurdle.')
  chanceAtOrBelowHurdle?: Estimate;
  @field(() => [QuantilePrediction], 'One for each fitted level.') quantiles!: QuantilePrediction[];
}
