import { meanOf, tailOf, type Histogram } from '../histogram';
import { findRoot } from '../optimise';

const STEEPEST_EXPONENT = 20;

/**
 * The maximum-likelihood exponent of p(x) ∝ x^−exponent on the integers from 1 to the largest value (Bauke 2007).
 * The range is finite, so the exponent may be below 1, or negative. Null without two distinct positive values.
 */
export function truncatedPowerLawExponent(histogram: Histogram): number | null {
  const positive = tailOf(histogram, 1);
  if (positive.values.length < 2) return null;
  const values = Array.from({ length: positive.values.at(-1)! }, (_, at) => at + 1);
  const meanLog = meanOf(positive, Math.log);
  // The likelihood peaks where the law's mean logarithm is the observed one.
  return findRoot(
    (exponent) => meanOf({ values, counts: values.map((value) => value ** -exponent) }, Math.log) - meanLog,
    -STEEPEST_EXPONENT,
    STEEPEST_EXPONENT,
  );
}
