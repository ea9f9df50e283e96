import { Matrix } from 'ml-matrix';
import { UserError } from '../../errors';
import { quoted, suggestion } from '../../wording';
import { dot, multiply, rowLength, weightedSum } from '../mcmc/linear';
import type { Design } from './design';
import type { TermPrior } from './options';

/** Of each coefficient, on centred and scaled variables. */
const DEFAULT_SD = 100;
// In the working basis, where the data's own spread is about 1. Past these, rounding would swamp the data.
const NARROWEST_SD = 1e-6;
const FARTHEST_MEAN = 1e6;

/** Independent Normal priors, one a term: on working coefficients w, each row·w − target is standard Normal. */
export interface NormalPrior {
  rows: Float64Array;
  targets: Float64Array;
}

export function defaultPrior(toStandardised: Float64Array, width: number): NormalPrior {
  return { rows: toStandardised.map((entry) => entry / DEFAULT_SD), targets: new Float64Array(width) };
}

export function logPrior({ rows, targets }: NormalPrior, point: Float64Array): number {
  let sum = 0;
  for (let term = 0; term < targets.length; term++)
    sum += (dot(rows, point, term * targets.length) - targets[term]) ** 2;
  return -sum / 2;
}

/** The gradient of minus the log prior. */
export function priorGradient({ rows, targets }: NormalPrior, point: Float64Array): Float64Array {
  return weightedSum(
    rows,
    multiply(rows, point).map((value, term) => value - targets[term]),
  );
}

export function priorPrecision({ rows, targets }: NormalPrior): Matrix {
  const root = Matrix.from1DArray(targets.length, targets.length, rows);
  return root.transpose().mmul(root);
}

/** The priors on the terms where `prior` is narrower than `other`, and flat ones on the rest. */
export function narrowerPart(prior: NormalPrior, other: NormalPrior): NormalPrior {
  const width = prior.targets.length;
  const kept = prior.targets.map((_, term) =>
    Number(rowLength(prior.rows, width, term) > rowLength(other.rows, width, term)),
  );
  return {
    rows: prior.rows.map((entry, index) => entry * kept[Math.floor(index / width)]),
    targets: prior.targets.map((target, term) => target * kept[term]),
  };
}

/** A design with the user's priors in place of the defaults. Its response is less `centre`, over `scale`. */
export function withPriors(
  design: Design,
  part: 'quantile' | 'logistic',
  stated: readonly TermPrior[],
  { centre, scale } = { centre: 0, scale: 1 },
): Design {
  const { terms, toOriginal } = design;
  for (const { term } of stated) {
    if (term == null || terms.includes(term)) continue;
    throw new UserError(
      `\`priors.${part}\` names ${quoted(term)}, which is not a term of that part. ${suggestion(term, terms)}`,
    );
  }
  const width = terms.length;
  const [rows, targets] = [design.prior.rows.slice(), design.prior.targets.slice()];
  terms.forEach((name, index) => {
    const prior = stated.find(({ term }) => term === name) ?? stated.find(({ term }) => term == null);
    if (!prior) return;
    const unit = scale * rowLength(toOriginal, width, index);
    const mean = prior.mean - (index === 0 ? centre : 0);
    const subject = `In \`priors.${part}\`, the prior of ${quoted(name)}`;
    if (prior.sd < NARROWEST_SD * unit) {
      throw new UserError(
        `${subject} has sd ${prior.sd}, too narrow to compute with in these units. ` +
          `Use more than ${(1.1 * NARROWEST_SD * unit).toPrecision(2)}, or change the variable's units.`,
      );
    }
    if (Math.abs(mean) > FARTHEST_MEAN * unit) {
      throw new UserError(
        `${subject} has mean ${prior.mean}, too far from the data to compute with. Check its units.`,
      );
    }
    for (let at = index * width; at < (index + 1) * width; at++)
      rows[at] = (toOriginal[at] * scale) / prior.sd;
    targets[index] = mean / prior.sd;
  });
  return { ...design, prior: { rows, targets } };
}
