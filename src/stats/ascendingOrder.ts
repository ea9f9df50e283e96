/** Up to this many positions, sorting by insertion is quicker than calling the library's sort. */
const FEW = 24;

/**
 * The positions of the values, the least value's first. Equal values keep their order, unless `compareTies` gives one.
 * Dealing them into buckets first takes linear time when they are spread out, and costs little when they are not.
 *
 * @example ascendingOrder([30, 10, 20]) // 1, 2, 0
 */
export function ascendingOrder(
  values: Float64Array,
  compareTies?: (first: number, second: number) => number,
): Uint32Array {
  const { order, ends } = dealt(values);
  const compare = (first: number, second: number) =>
    values[first] - values[second] || (compareTies?.(first, second) ?? 0);
  for (let bucket = 0, start = 0; start < order.length; start = ends[bucket++]) {
    const end = ends[bucket];
    if (end - start > FEW) {
      order.subarray(start, end).sort(compare);
      continue;
    }
    for (let next = start + 1; next < end; next++) {
      const position = order[next];
      let place = next;
      for (; place > start && compare(order[place - 1], position) > 0; place--)
        order[place] = order[place - 1];
      order[place] = position;
    }
  }
  return order;
}

/** The positions by bucket, and where each bucket ends. There are as many buckets as values, all equally wide. */
function dealt(values: Float64Array) {
  const count = values.length;
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < count; at++) {
    if (values[at] < least) least = values[at];
    if (values[at] > most) most = values[at];
  }
  const range = most - least;
  // A range that is zero or infinite gives NaN or zero, and so one bucket.
  const bucketOf = (at: number) => (((values[at] - least) / range) * (count - 1)) | 0;
  const ends = new Uint32Array(count + 1);
  for (let at = 0; at < count; at++) ends[bucketOf(at) + 1]++;
  for (let bucket = 0; bucket < count; bucket++) ends[bucket + 1] += ends[bucket];
  const order = new Uint32Array(count);
  for (let at = 0; at < count; at++) order[ends[bucketOf(at)]++] = at;
  return { order, ends };
}
