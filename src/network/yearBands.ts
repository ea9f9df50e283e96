import { append } from '../collections';

/**
 * Names each year by a band of consecutive years, joined until `isEnough` holds for the band's rows.
 * The newest years seldom have enough cited papers to stand alone. NaN years get the empty label.
 */
export function yearBands(years: Float64Array, isEnough: (rows: number[]) => boolean): string[] {
  const rowsOf = new Map<number, number[]>();
  years.forEach((year, row) => {
    if (!Number.isNaN(year)) append(rowsOf, year, row);
  });
  const bands: number[][] = [[]];
  const rowsIn = (band: number[]) => band.flatMap((year) => rowsOf.get(year)!);
  for (const year of [...rowsOf.keys()].sort((a, b) => a - b)) {
    if (isEnough(rowsIn(bands.at(-1)!))) bands.push([]);
    bands.at(-1)!.push(year);
  }
  if (bands.length > 1 && !isEnough(rowsIn(bands.at(-1)!))) bands.at(-2)!.push(...bands.pop()!);

  const labels = Array<string>(years.length).fill('');
  for (const band of bands) {
    for (const row of rowsIn(band))
      labels[row] = band.length > 1 ? `${band[0]}–${band.at(-1)}` : `${band[0]}`;
  }
  return labels;
}
