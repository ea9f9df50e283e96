/** B(2j) / (2j)!, for the Euler-Maclaurin formula. */
const BERNOULLI_TERMS = [1 / 12, -1 / 720, 1 / 30240, -1 / 1209600, 1 / 47900160];

/**
 * The Hurwitz zeta function, the sum of k^-s over k = q, q + 1, …, for s > 1 and q ≥ 1,
 * multiplied by q^s so that steep exponents don't underflow.
 *
 * @example scaledHurwitzZeta(2, 1) // π² / 6
 */
export function scaledHurwitzZeta(s: number, q: number): number {
  let sum = 0;
  let k = q;
  // The series below converges quickly only once k is well past s.
  for (; k < 10 + s; k++) sum += Math.exp(-s * Math.log(k / q));

  let remainder = k / (s - 1) + 0.5;
  let derivative = s / k;
  for (let j = 0; j < BERNOULLI_TERMS.length; j++) {
    remainder += BERNOULLI_TERMS[j] * derivative;
    derivative *= ((s + 2 * j + 1) * (s + 2 * j + 2)) / (k * k);
  }
  return sum + (k === q ? remainder : remainder * Math.exp(-s * Math.log(k / q)));
}
