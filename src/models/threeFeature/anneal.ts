import type { Random } from '../../stats/random';
import type { Rule, Weights } from './rules';

/** Where the search stood after a step, and the least ε² that it had met by then. */
export interface AnnealingStep extends Weights {
  step: number;
  temperature: number;
  squaredError: number;
  leastSquaredError: number;
}

/** Weights are whole numbers of 2.5 % shares, as in the paper's Table 1. */
const SHARES = 40;
const STEPS = 80;
/** Fixed, because the number of cores must not change the search. */
const MOVES_PER_STEP = 2;
const TEMPERATURE = { first: 0.3, last: 0.002 };
const LONGEST_MOVE = { first: 12, last: 1 };

/** The moves and the four starts. Late moves often lead to weights that were tried before. */
export const MOST_TRIES = STEPS * MOVES_PER_STEP + 4;

/**
 * Searches the weights of `rules` for the least error by simulated annealing. The other rules get none.
 * The temperature applies to the logarithm of the error, whose size differs widely between networks.
 */
export async function anneal(
  rules: readonly Rule[],
  errorOf: (weights: Weights) => Promise<number>,
  random: Random,
): Promise<{ weights: Weights; trace: AnnealingStep[] }> {
  const weightsOf = (shares: number[]): Weights => ({
    topology: 0,
    content: 0,
    age: 0,
    ...Object.fromEntries(rules.map((rule, at) => [rule, shares[at] / SHARES])),
  });
  const bestOf = async (choices: number[][]) => {
    const errors = await Promise.all(choices.map((shares) => errorOf(weightsOf(shares))));
    const error = Math.min(...errors);
    return { shares: choices[errors.indexOf(error)], error };
  };

  const evenMix = rules.map((_, at) => Math.floor((SHARES + at) / rules.length));
  const singleRules = rules.map((only) => rules.map((rule) => (rule === only ? SHARES : 0)));
  let current = await bestOf([evenMix, ...singleRules]);
  let best = current;
  const trace: AnnealingStep[] = [];
  for (let step = 1; step <= STEPS; step++) {
    const [temperature, longestMove] = [TEMPERATURE, LONGEST_MOVE].map(
      ({ first, last }) => first * (last / first) ** ((step - 1) / (STEPS - 1)),
    );
    const next = await bestOf(
      Array.from({ length: MOVES_PER_STEP }, () => moved(current.shares, longestMove, random)),
    );
    if (next.error * random() ** temperature <= current.error) current = next;
    if (current.error < best.error) best = current;
    trace.push({
      step,
      temperature,
      ...weightsOf(current.shares),
      squaredError: current.error,
      leastSquaredError: best.error,
    });
  }
  return { weights: weightsOf(best.shares), trace };
}

/** Moves some shares from one rule to another. */
function moved(shares: number[], longestMove: number, random: Random): number[] {
  const pick = (items: number[]) => items[Math.floor(random() * items.length)];
  const from = pick([...shares.keys()].filter((at) => shares[at] > 0));
  const to = pick([...shares.keys()].filter((at) => at !== from));
  const amount = Math.min(shares[from], 1 + Math.floor(random() * longestMove));
  return shares.map((count, at) => count + (at === to ? amount : at === from ? -amount : 0));
}
