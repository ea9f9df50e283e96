import { deburr } from 'es-toolkit';
import { invertLists, listAt, packLists, type Lists } from './lists';
import { firstWhere, intersect, positions } from './sortedSets';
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

/** The rows, ascending, that hold every word of `search`, whole or as the beginning of a word. */
export function searchWords(index: WordIndex, search: string, match: 'whole' | 'beginning'): Int32Array {
  const found = [...new Set(wordsOf(search))].map((word) => rowsMatching(index, word, match));
  if (found.length > 0) return found.reduce(intersect);
  return positions(0, search.trim() ? 0 : index.rowCount);
}

function rowsMatching(
  { words, rowsWith }: WordIndex,
  word: string,
  match: 'whole' | 'beginning',
): Int32Array {
  const firstFrom = (least: string) =>
    firstWhere(words.offsets.length - 1, (at) => textAt(words, at) >= least);
  const start = firstFrom(word);
  const end = firstFrom(word + (match === 'whole' ? '\0' : '\uffff'));
  if (end === start + 1) return listAt(rowsWith, start);
  const rows = rowsWith.items.slice(rowsWith.offsets[start], rowsWith.offsets[end]).sort();
  return rows.filter((row, at) => row !== rows[at + 1]);
}
