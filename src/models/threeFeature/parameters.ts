import { clamp, mapValues } from 'es-toolkit';
import type { Estimate } from '../../stats/estimate';
import { LEAST_SIMILARITY_SD, type Rule, type Shape, type Weights } from './rules';

export type Parameters = Weights & Shape;
export type Name = keyof Parameters;
export type Estimates = Record<Name, Estimate>;

export const PARAMETERS: Record<Name, { rule: Rule; least: number; most: number }> = {
  topology: { rule: 'topology', least: 0, most: 1 },
  content: { rule: 'content', least: 0, most: 1 },
  age: { rule: 'age', least: 0, most: 1 },
  similarityMean: { rule: 'content', least: 0, most: 1 },
  similaritySd: { rule: 'content', least: LEAST_SIMILARITY_SD, most: 1 },
  ageExponent: { rule: 'age', least: -5, most: 10 },
};
export const NAMES = Object.keys(PARAMETERS) as Name[];

export function isWeight(name: Name): boolean {
  return PARAMETERS[name].rule === name;
}

export function withValues(parameters: Parameters, names: Name[], values: number[]): Parameters {
  return { ...parameters, ...Object.fromEntries(names.map((name, axis) => [name, values[axis]])) };
}

export function valuesOf(estimates: Estimates): Parameters {
  return mapValues(estimates, ({ value }) => value);
}

export function inRange(name: Name, value: number): number {
  return clamp(value, PARAMETERS[name].least, PARAMETERS[name].most);
}

/** A reach that is no finite number gives no interval. */
export function estimateOf(name: Name, value: number, reach: number): Estimate {
  if (!Number.isFinite(reach)) return { value, lower: null, upper: null };
  return { value, lower: inRange(name, value - reach), upper: inRange(name, value + reach) };
}
