import type { Estimate } from '../api';

export function figure(value: number | null | undefined): string {
  if (value == null) return '–';
  return value
    .toLocaleString('en-US', Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 })
    .replace('-', '−');
}

export function withInterval({ value, lower, upper }: Estimate): string {
  return lower === null ? figure(value) : `${figure(value)} (${figure(lower)} to ${figure(upper)})`;
}

export const hurdleName = (hurdle: number | null) => (hurdle === null ? 'No hurdle' : `Hurdle ${hurdle}`);
