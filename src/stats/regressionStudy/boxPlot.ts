import { sumBy } from 'es-toolkit';
import { sortedQuantile } from '../mcmc/diagnostics';

/** Tukey's box plot, with quartiles by linear interpolation. Null if there are no values. */
export function boxPlot(values: number[]) {
  if (values.length === 0) return null;
  const sorted = Float64Array.from(values).sort();
  const [lowerQuartile, median, upperQuartile] = [0.25, 0.5, 0.75].map((level) =>
    sortedQuantile(sorted, level),
  );
  const reach = 1.5 * (upperQuartile - lowerQuartile);
  const isInside = (value: number) => value >= lowerQuartile - reach && value <= upperQuartile + reach;
  return {
    lowerWhisker: sorted.find(isInside)!,
    lowerQuartile,
    median,
    upperQuartile,
    upperWhisker: sorted.findLast(isInside)!,
    outliers: [...sorted].filter((value) => !isInside(value)),
    mean: sumBy(values, (value) => value / values.length),
    values,
  };
}
