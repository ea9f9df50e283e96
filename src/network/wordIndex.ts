import { deburr } from 'es-toolkit';
import { invertLists, packLists, type Lists } from './lists';
import { RowSet } from './rowSet';
import { firstWhere } from './sortedSets';
import { packTexts, textAt, type TextColumn } from './textColumn';

/** Which rows hold which words. */
export interface WordIndex {
  rowCount: number;
  /** Ascending. */
  words: TextColumn;
  rowsWith: Lists;
}

/** The words of a text, without case or accents. */
export function wordsOf(text: string): string[] {
  const plain = /[\u0080-\uffff]/.test(text)
    ? deburr(text.normalize('NFKC'))
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu)
    : text.toLowerCase().match(/[a-z0-9]+/g);
  return plain ?? [];
}

/** Only the letters and digits, for comparing texts whatever their spacing and punctuation. */
export function squashed(text: string): string {
  return wordsOf(text).join('');
}

export function indexWords(columns: TextColumn[]): WordIndex {
  const rowCount = columns[0].offsets.length - 1;
  const seen = new Map<string, { number: number; lastRow: number }>();
  const rows = Array.from({ length: rowCount }, (_, row) => {
    const numbers: number[] = [];
    for (const word of wordsOf(columns.map((column) => textAt(column, row)).join(' '))) {
      let entry = seen.get(word);
      if (!entry) seen.set(word, (entry = { number: seen.size, lastRow: -1 }));
      if (entry.lastRow !== row) numbers.push(entry.number);
      entry.lastRow = row;
    }
    return Int32Array.from(numbers);
  });
  const words = [...seen.keys()].sort();
  const rank = new Int32Array(words.length);
  words.forEach((word, position) => (rank[seen.get(word)!.number] = position));
  const wordsIn = packLists(rows);
  wordsIn.items.set(wordsIn.items.map((number) => rank[number]));
  return { rowCount, words: packTexts(words), rowsWith: invertLists(wordsIn, words.length) };
}

/** The rows that hold every word of `search`, whole or as the beginning of a word. */
export function searchWords(index: WordIndex, search: string, match: 'whole' | 'beginning'): RowSet {
  const [first, ...rest] = new Set(wordsOf(search));
  if (!first) return search.trim() ? new RowSet(index.rowCount) : new RowSet(index.rowCount).invert();
  const found = rowsMatching(index, first, match);
  for (const word of rest) {
    if (found.isEmpty()) break;
    found.and(rowsMatching(index, word, match));
  }
  return found;
}

function rowsMatching(
  { rowCount, words, rowsWith }: WordIndex,
  word: string,
  match: 'whole' | 'beginning',
): RowSet {
  const firstFrom = (least: string) =>
    firstWhere(words.offsets.length - 1, (at) => textAt(words, at) >= least);
  const start = firstFrom(word);
  const end = firstFrom(word + (match === 'whole' ? '\0' : '\uffff'));
  return new RowSet(rowCount).add(rowsWith.items, rowsWith.offsets[start], rowsWith.offsets[end]);
}
