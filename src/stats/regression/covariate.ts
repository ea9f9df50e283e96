import { UserError } from '../../errors';
import { counted, listed, quoted } from '../../wording';
import { sharedArray } from '../sharedArray';
import { type Column, isNumeric } from './dataset';
import { checkLimit, MOST_COEFFICIENTS, type Term } from './options';

/** A term's value in each observation. */
export interface Covariate {
  name: string;
  /** For a category, places in `levels`. */
  values: Float64Array;
  /** A category's labels in order, the first being the baseline; null for a number. */
  levels: string[] | null;
}

export const LOGARITHMS = {
  LOG: {
    name: 'log',
    apply: Math.log,
    undo: Math.exp,
    above: 0,
    advice: 'Use LOG1P, which takes zeros, or NONE.',
  },
  LOG1P: { name: 'log1p', apply: Math.log1p, undo: Math.expm1, above: -1, advice: 'Use NONE.' },
};

/** Reads a term from the given rows of its column. Text is a category whether or not the term says so. */
export function readCovariate({ variable, transform }: Term, column: Column, rows: Uint32Array): Covariate {
  if (transform === 'CATEGORY' || (transform === 'NONE' && !isNumeric(column))) {
    return readCategory(variable, column, rows);
  }
  const values = readNumbers(variable, column, rows, 'Use CATEGORY for it, or correct the values.');
  if (transform === 'NONE') return { name: variable, values, levels: null };

  const { name, apply, above, advice } = LOGARITHMS[transform];
  const outside = values.filter((value) => value <= above);
  if (outside.length > 0) {
    throw new UserError(
      `Cannot take ${transform} of ${quoted(variable)}: it is ${above} or less in ${outside.length.toLocaleString('en-US')} of ` +
        `${counted(rows.length, 'row')} (such as ${outside[0]}). ${advice}`,
    );
  }
  values.set(values.map((value) => apply(value)));
  return { name: `${name}(${variable})`, values, levels: null };
}

export function readNumbers(
  variable: string,
  column: Column,
  rows: Uint32Array,
  advice: string,
): Float64Array {
  if (!isNumeric(column)) {
    const example = column[rows.find((row) => Number.isNaN(Number(column[row]))) ?? rows[0]];
    throw new UserError(
      `${quoted(variable)} holds text, such as ${quoted(example)}, where numbers are needed. ${advice}`,
    );
  }
  const values = pick(column, rows);
  // Past this size, sums of squares overflow.
  const huge = values.find((value) => Math.abs(value) > 1e100);
  if (huge !== undefined) {
    throw new UserError(
      `${quoted(variable)} has the value ${huge}, too large to fit. Correct it or change its units.`,
    );
  }
  return values;
}

export function pick(values: ArrayLike<number>, rows: Uint32Array): Float64Array {
  const picked = sharedArray(Float64Array, rows.length);
  for (let index = 0; index < rows.length; index++) picked[index] = values[rows[index]];
  return picked;
}

function readCategory(variable: string, column: Column, rows: Uint32Array): Covariate {
  const distinct = new Set<string | number>();
  for (const row of rows) distinct.add(column[row]);
  const examples = listed([...distinct].slice(0, 3).map(String));
  const advice = `Its values include ${examples}. Merge them into fewer, select fewer rows, or drop it.`;
  checkLimit(`The number of categories of ${quoted(variable)}`, distinct.size, MOST_COEFFICIENTS, advice);

  const levels = [...distinct].sort((first, second) => (first < second ? -1 : 1));
  const places = new Map(levels.map((level, place) => [level, place]));
  const values = sharedArray(Float64Array, rows.length);
  rows.forEach((row, index) => (values[index] = places.get(column[row])!));
  return { name: variable, values, levels: levels.map(String) };
}

/** The names of a part's coefficients: the intercept, then one for each number and each level but a baseline. */
export function coefficientNames(covariates: readonly Covariate[]): string[] {
  const names = covariates.flatMap(({ name, levels }) =>
    levels ? levels.slice(1).map((level) => `${name}: ${level} vs ${levels[0]}`) : name,
  );
  return ['intercept', ...names];
}
