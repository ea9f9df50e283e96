import { memoize, sumBy } from 'es-toolkit';
import { syllable } from 'syllable';

/** Counts what lies between white space. */
export function wordCount(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** The reading ease of Flesch (1948) for each text; higher is easier. NaN for a text without words. */
export function readingEase(texts: readonly string[]): Float64Array {
  const syllablesOf = memoize((word: string) => Math.max(1, syllable(word)));
  return Float64Array.from(texts, (text) => {
    const words = text.toLowerCase().match(/\p{L}[\p{L}'’]*/gu) ?? [];
    const sentences = text.split(/[.!?]\s+(?=\p{Lu})/u).length;
    return 206.835 - (1.015 * words.length) / sentences - (84.6 * sumBy(words, syllablesOf)) / words.length;
  });
}
