import { UserError } from '../../errors';
import { quoted } from '../../wording';
import { MOST_DRAWS } from '../mcmc/drawUntilConverged';

export type Transform = 'NONE' | 'LOG' | 'LOG1P' | 'CATEGORY';

export interface Term {
  variable: string;
  transform: Transform;
}

export interface Sampling {
  chains: number;
  /** Kept draws in each chain. */
  draws: number;
  seed: number;
}

export interface RegressionOptions extends Sampling {
  response: string;
  responseKind: 'COUNT' | 'CONTINUOUS';
  covariates: readonly Term[];
  /** For the logistic part; the same as `covariates` when left out. */
  hurdleCovariates?: readonly Term[] | null;
  hurdles: readonly (number | null)[];
  quantiles: readonly number[];
  quantileScale: 'ABOVE_HURDLE' | 'WHOLE_DATA';
}

export const MOST_COEFFICIENTS = 100;
const MOST_QUANTILES = 99;
const MOST_HURDLES = 10;
const MOST_CHAINS = 16;
const LEAST_DRAWS = 100;

/** One hurdle for each model; null is none. */
export function hurdlesOf({
  responseKind,
  hurdles,
}: Pick<RegressionOptions, 'responseKind' | 'hurdles'>): readonly (number | null)[] {
  return responseKind === 'CONTINUOUS' ? [null] : hurdles;
}

/** The terms of the logistic part; none if no model has one. */
export function hurdleTermsOf(options: RegressionOptions): readonly Term[] {
  if (hurdlesOf(options).every((hurdle) => hurdle === null)) return [];
  return options.hurdleCovariates ?? options.covariates;
}

/** Refuses options that no data could make right. */
export function checkOptions(options: RegressionOptions): void {
  const { quantiles, chains, draws, response } = options;
  checkList('quantiles', quantiles, MOST_QUANTILES, '[0.5] for the median');
  const badQuantile = quantiles.find((level) => !(level > 0 && level < 1));
  if (badQuantile !== undefined) {
    throw new UserError(
      `A quantile lies strictly between 0 and 1, like 0.9, but \`quantiles\` has ${badQuantile}.`,
    );
  }

  checkList('hurdles', hurdlesOf(options), MOST_HURDLES, '[null] for no hurdle');
  for (const hurdle of hurdlesOf(options)) if (hurdle !== null) checkWholeNumber('A hurdle', hurdle, 0);

  checkWholeNumber('`chains`', chains, 1);
  checkLimit('`chains`', chains, MOST_CHAINS);
  checkWholeNumber('`draws`', draws, LEAST_DRAWS);
  checkLimit('`chains` times `draws`', chains * draws, MOST_DRAWS);

  for (const terms of [options.covariates, hurdleTermsOf(options)]) {
    checkLimit('The number of covariates', terms.length, MOST_COEFFICIENTS - 1);
    if (terms.some(({ variable }) => variable === response)) {
      throw new UserError(
        `${quoted(response)} is the response, so it cannot be a covariate too. Drop that term.`,
      );
    }
  }
}

function checkList(name: string, values: readonly (number | null)[], most: number, example: string) {
  if (values.length === 0)
    throw new UserError(`\`${name}\` is empty. Give at least one, such as ${example}.`);
  checkLimit(`The number of \`${name}\``, values.length, most);
  const repeated = values.find((value, index) => values.indexOf(value) < index);
  if (repeated !== undefined)
    throw new UserError(`\`${name}\` has ${repeated} more than once. Give each once.`);
}

function checkWholeNumber(name: string, value: number, least: number) {
  if (Number.isInteger(value) && value >= least) return;
  throw new UserError(`${name} must be a whole number, ${least} or more, but is ${value}.`);
}

export function checkLimit(name: string, value: number, most: number, advice = 'Ask for fewer.'): void {
  if (value <= most) return;
  const [asked, limit] = [value, most].map((number) => number.toLocaleString('en-US'));
  throw new UserError(`${name} is ${asked}, and the limit is ${limit}. ${advice}`, 'LIMIT_EXCEEDED');
}
