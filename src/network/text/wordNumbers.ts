/** For each byte of UTF-8, the same in lower case if it is part of a word, or else 0. */
const LETTERS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const letter = String.fromCharCode(byte).toLowerCase();
  return byte >= 128 ? byte : /[a-z0-9]/.test(letter) ? letter.charCodeAt(0) : 0;
});

/** The array, or a longer copy if it has fewer than `length` items. */
export function withRoom<Items extends Int32Array | Uint8Array>(items: Items, length: number): Items {
  if (length <= items.length) return items;
  const longer = new (items.constructor as new (length: number) => Items)(2 * length);
  longer.set(items);
  return longer;
}

/** Numbers words as they are first met. It reads bytes, since making a string of each word costs most of a search index. */
export class WordNumbers {
  count = 0;
  /** The words end to end, then the one that is being read. */
  private letters = new Uint8Array(0);
  private offsets = new Int32Array(1);
  /** An open-addressed table of pairs: a word's hash, and its number plus one. */
  private slots = new Int32Array(16);

  /** Calls back for each run of ASCII letters, digits and bytes beyond ASCII. */
  read(bytes: Uint8Array, visit: (number: number) => void): void {
    const letters = (this.letters = withRoom(this.letters, this.offsets[this.count] + bytes.length));
    for (let at = 0; at < bytes.length; at++) {
      const start = this.offsets[this.count];
      let end = start;
      let hash = 0;
      for (; at < bytes.length && LETTERS[bytes[at]] !== 0; at++)
        hash = Math.imul(hash ^ (letters[end++] = LETTERS[bytes[at]]), 0x9e3779b1);
      if (end > start) visit(this.numberOf(start, end, hash ^ (hash >>> 15)));
    }
  }

  words(): string[] {
    const { offsets, count } = this;
    const letters = Buffer.from(this.letters.buffer);
    return Array.from({ length: count }, (_, word) =>
      letters.toString('utf8', offsets[word], offsets[word + 1]),
    );
  }

  private numberOf(start: number, end: number, hash: number): number {
    const { slots, offsets, letters } = this;
    const mask = slots.length - 2;
    for (let slot = hash & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const word = slots[slot + 1] - 1;
      const shift = offsets[word] - start;
      let at = start;
      while (at < end && letters[at] === letters[at + shift]) at++;
      if (at === end && end + shift === offsets[word + 1]) return word;
    }
    this.offsets = withRoom(offsets, ++this.count + 1);
    this.offsets[this.count] = end;
    if (4 * this.count > slots.length) {
      this.slots = new Int32Array(2 * slots.length);
      for (let slot = 0; slot < slots.length; slot += 2)
        if (slots[slot + 1] !== 0) this.place(slots[slot], slots[slot + 1]);
    }
    this.place(hash, this.count);
    return this.count - 1;
  }

  private place(hash: number, entry: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
    slots[slot] = hash;
    slots[slot + 1] = entry;
  }
}
