import type { Estimate } from '../estimate';
import type { Term } from './options';

export interface QuantileRegression {
  observations: number;
  /** Rows left out for a missing value. */
  omitted: number;
  response: string;
  massPoints: MassPoint[];
  models: HurdleModel[];
  warnings: string[];
}

export interface FittedTerm extends Term {
  name: string;
  /** A category's labels, the first being the baseline; null for a number. */
  levels: string[] | null;
  /** The median, before any transform, or the most frequent label. */
  typical: string;
}

/** The kept draws of one part: for each term, chain after chain. */
export interface Draws {
  hurdle: number | null;
  /** Null for the logistic part. */
  quantile: number | null;
  values: Float64Array[];
}

export interface MassPoint {
  count: number;
  share: number;
}

export interface HurdleModel {
  hurdle: number | null;
  /** The log odds of a count at or below the hurdle; null without a hurdle. */
  logistic: Coefficient[] | null;
  logisticCovariance: number[][] | null;
  quantiles: QuantileFit[];
  terms: FittedTerm[];
  hurdleTerms: FittedTerm[];
  isCount: boolean;
}

export interface QuantileLevel {
  /** The level among the observations above the hurdle. */
  quantile: number;
  /** The same point as a level of the whole data. */
  wholeDataQuantile: number;
}

export interface QuantileFit extends QuantileLevel {
  coefficients: Coefficient[];
  /** Of the coefficients, adjusted like their standard errors. */
  covariance: number[][];
  scale: Coefficient;
}

export interface Coefficient {
  term: string;
  mean: number;
  /** The standard error and 95 % interval to report. */
  standardError: number;
  lower: number;
  upper: number;
  /** The same from the posterior draws as they are. */
  posteriorSd: number;
  posteriorLower: number;
  posteriorUpper: number;
  rHat: number;
  effectiveSampleSize: number;
  tailEffectiveSampleSize: number;
  /** In per cent, for one more unit. Only in the logistic part. */
  oddsChange?: Estimate | null;
}
