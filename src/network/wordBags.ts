import { sharedArray } from '../stats/sharedArray';
import { packLists, type Lists } from './lists';
import { NONE } from './network';
import { textAt, type TextColumn } from './textColumn';
import { lemmaOf, tokensOf } from './words';

/** The word counts of some abstracts. */
export interface WordBags {
  /** For each abstract, the numbers of its words, ascending, each as often as it occurs. */
  words: Lists;
  vocabularySize: number;
  /** One over the length of each count vector; 0 for an abstract without words, which so resembles nothing. */
  inverseNorms: Float64Array;
}

/** Bag i belongs to papers[i]. */
export function wordBagsOf(abstracts: TextColumn, papers: Int32Array): WordBags {
  const vocabulary = new Map<string, number>();
  const wordOfToken = new Map<string, number>();
  const learn = (token: string) => {
    const lemma = lemmaOf(token);
    if (lemma !== null && !vocabulary.has(lemma)) vocabulary.set(lemma, vocabulary.size);
    const word = lemma === null ? NONE : vocabulary.get(lemma)!;
    wordOfToken.set(token, word);
    return word;
  };
  const bags = Array.from(papers, (paper) => {
    const words = tokensOf(textAt(abstracts, paper)).map((token) => wordOfToken.get(token) ?? learn(token));
    return new Int32Array(words.filter((word) => word !== NONE)).sort();
  });
  return {
    words: packLists(bags),
    vocabularySize: vocabulary.size,
    inverseNorms: sharedArray(Float64Array, bags.map(inverseNorm)),
  };
}

function inverseNorm(bag: Int32Array): number {
  let squares = 0;
  for (let at = 0, repeats = 0; at < bag.length; at++) {
    repeats = at > 0 && bag[at] === bag[at - 1] ? repeats + 1 : 0;
    squares += 2 * repeats + 1; // The first n odd numbers add up to n².
  }
  return squares > 0 ? 1 / Math.sqrt(squares) : 0;
}
