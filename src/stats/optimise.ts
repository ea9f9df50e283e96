/**
 * Where a monotone function crosses zero, by the Illinois variant of false position.
 * Gives the nearer end when it doesn't cross between `low` and `high`.
 */
export function findRoot(f: (x: number) => number, low: number, high: number): number {
  let [older, atOlder, newer, atNewer] = [low, f(low), high, f(high)];
  if (atOlder * atNewer >= 0) return Math.abs(atOlder) < Math.abs(atNewer) ? low : high;
  for (let round = 0; round < 200 && Math.abs(newer - older) > 1e-9 && atNewer !== 0; round++) {
    const next = (older * atNewer - newer * atOlder) / (atNewer - atOlder);
    const atNext = f(next);
    if (atNext * atNewer < 0) [older, atOlder] = [newer, atNewer];
    else atOlder /= 2;
    [newer, atNewer] = [next, atNext];
  }
  return newer;
}

/** A local minimum by the simplex method of Nelder and Mead (1965). NaN counts as infinitely bad. */
export function minimise(f: (point: number[]) => number, start: number[], firstStep = 0.5): number[] {
  const vertex = (point: number[]) => {
    const value = f(point);
    return { point, value: Number.isNaN(value) ? Infinity : value };
  };
  const towards = (from: number[], to: number[], fraction: number) =>
    vertex(from.map((x, axis) => x + fraction * (to[axis] - x)));
  const size = start.length;
  let simplex = [start, ...start.map((x, axis) => start.with(axis, x + firstStep))].map(vertex);

  for (let round = 0; round < 500 * size; round++) {
    simplex.sort((a, b) => a.value - b.value);
    const [best, worst] = [simplex[0], simplex[size]];
    if (worst.value - best.value <= 1e-13 * (1 + Math.abs(best.value))) break;
    const others = simplex.slice(0, size);
    const centre = start.map((_, axis) => others.reduce((sum, { point }) => sum + point[axis], 0) / size);
    const reflected = towards(centre, worst.point, -1);
    if (reflected.value < best.value) {
      const expanded = towards(centre, worst.point, -2);
      simplex[size] = expanded.value < reflected.value ? expanded : reflected;
    } else if (reflected.value < simplex[size - 1].value) {
      simplex[size] = reflected;
    } else {
      const contracted = towards(centre, worst.point, reflected.value < worst.value ? -0.5 : 0.5);
      if (contracted.value < Math.min(worst.value, reflected.value)) simplex[size] = contracted;
      else simplex = simplex.map(({ point }) => towards(best.point, point, 0.5));
    }
  }
  return simplex.sort((a, b) => a.value - b.value)[0].point;
}
