/** The first position below `length` at which `reached` holds, given that it then holds for all later ones. */
export function firstWhere(length: number, reached: (position: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The integers from `start` up to, but not including, `end`. */
export function positions(start: number, end: number): Int32Array {
  const result = new Int32Array(Math.max(0, end - start));
  for (let at = 0; at < result.length; at++) result[at] = start + at;
  return result;
}

/** What two ascending lists share. */
export function intersect(a: Int32Array, b: Int32Array): Int32Array {
  const shared = new Int32Array(Math.min(a.length, b.length));
  let size = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] < b[j]) i++;
    else if (a[i] > b[j]) j++;
    else shared[size++] = a[i++];
  }
  return shared.subarray(0, size);
}

/** The rows of a short list that are in a long ascending one. */
export function among(rows: Int32Array, ascending: Int32Array): Int32Array {
  return rows.filter((row) => ascending[firstWhere(ascending.length, (at) => ascending[at] >= row)] === row);
}
