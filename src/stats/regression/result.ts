export interface QuantileRegression {
  observations: number;
  /** Rows left out for a missing value. */
  omitted: number;
  massPoints: MassPoint[];
  models: HurdleModel[];
  warnings: string[];
}

export interface MassPoint {
  count: number;
  share: number;
}

export interface HurdleModel {
  hurdle: number | null;
  /** The log odds of a count at or below the hurdle; null without a hurdle. */
  logistic: Coefficient[] | null;
  quantiles: QuantileFit[];
}

export interface QuantileLevel {
  /** The level among the observations above the hurdle. */
  quantile: number;
  /** The same point as a level of the whole data. */
  wholeDataQuantile: number;
}

export interface QuantileFit extends QuantileLevel {
  coefficients: Coefficient[];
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
}
