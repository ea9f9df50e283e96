/** The values that occur, ascending, and how often each does. */
export interface Histogram {
  values: number[];
  counts: number[];
}

/** Tallies values that lie close together, and sorts those that don't. */
export function histogramOf(integers: ArrayLike<number>): Histogram {
  const histogram: Histogram = { values: [], counts: [] };
  const add = (value: number, count: number) => {
    if (count === 0) return;
    if (histogram.values.at(-1) !== value) histogram.counts[histogram.values.push(value) - 1] = 0;
    histogram.counts[histogram.counts.length - 1] += count;
  };
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < integers.length; at++) {
    least = Math.min(least, integers[at]);
    most = Math.max(most, integers[at]);
  }
  if (integers.length === 0 || most - least > 8 * integers.length) {
    for (const value of new Float64Array(integers).sort()) add(value, 1);
  } else {
    const tally = new Int32Array(most - least + 1);
    for (let at = 0; at < integers.length; at++) tally[integers[at] - least]++;
    for (let at = 0; at < tally.length; at++) add(least + at, tally[at]);
  }
  return histogram;
}

/** The sum of `term` over every observation. */
export function sumOver({ values, counts }: Histogram, term: (value: number) => number): number {
  return values.reduce((sum, value, at) => sum + counts[at] * term(value), 0);
}

export function totalOf(histogram: Histogram): number {
  return sumOver(histogram, () => 1);
}

/** 0 for no observations. */
export function meanOf(histogram: Histogram, term = (value: number) => value): number {
  return sumOver(histogram, term) / (totalOf(histogram) || 1);
}

/** Divides by the number of observations, not by one less. */
export function sdOf(histogram: Histogram, term = (value: number) => value): number {
  const mean = meanOf(histogram, term);
  return Math.sqrt(meanOf(histogram, (value) => (term(value) - mean) ** 2));
}

/** The part from `least` up. */
export function tailOf({ values, counts }: Histogram, least: number): Histogram {
  const skipped = values.filter((value) => value < least).length;
  return { values: values.slice(skipped), counts: counts.slice(skipped) };
}

/** Each value with its count, its share, and the share of that value or more. */
export function binsOf(histogram: Histogram) {
  const total = totalOf(histogram);
  let below = 0;
  return histogram.values.map((value, at) => {
    const count = histogram.counts[at];
    below += count;
    return { value, count, probability: count / total, atLeast: (total - below + count) / total };
  });
}

/** The positive integers in the bins 1, 2–3, 4–7…, empty ones left out. The density is a share for each integer. */
export function logBinsOf(histogram: Histogram) {
  const bins = [];
  for (let from = 1; from <= (histogram.values.at(-1) ?? 0); from *= 2) {
    const to = 2 * from - 1;
    const count = sumOver(histogram, (value) => Number(value >= from && value <= to));
    if (count > 0)
      bins.push({
        from,
        to,
        centre: Math.sqrt(from * to),
        count,
        density: count / totalOf(histogram) / from,
      });
  }
  return bins;
}

/** The least value that at least this share of the observations do not exceed (R's quantile type 1). */
export function quantileOf(histogram: Histogram, share: number): number {
  let wanted = share * totalOf(histogram) - 1e-9;
  return histogram.values[histogram.counts.findIndex((count) => (wanted -= count) <= 0)];
}
