import { append } from '../collections';
import { listAt } from './lists';
import { parseName } from './names';
import type { Network } from './network';
import { intersect } from './sortedSets';
import { textAt, unpackTexts } from './textColumn';

/** Among more namesakes than this, a name says too little. */
const MOST_NAMESAKES = 200;
const MOST_SUGGESTIONS = 10_000;

/** Pairs of authors whose names fit and who never share a byline, the best supported first. */
export function findLikelyDuplicates(network: Network) {
  const { authors, papersOf, authorsOf, references } = network;
  const names = unpackTexts(authors.names).map(parseName);
  const namesakes = new Map<string, number[]>();
  names.forEach(
    ({ family, given }, author) => given[0] && append(namesakes, `${family.at(-1)} ${given[0][0]}`, author),
  );

  const reach = (author: number, lists: typeof authorsOf) =>
    Int32Array.from(
      new Set([...listAt(papersOf, author)].flatMap((paper) => [...listAt(lists, paper)])),
    ).sort();
  const pairs = [...namesakes.values()]
    .filter((group) => group.length > 1 && group.length <= MOST_NAMESAKES)
    .flatMap((group) => {
      const people = group.map((author) => {
        const [papers, coauthors, cited] = [
          listAt(papersOf, author),
          reach(author, authorsOf),
          reach(author, references),
        ];
        return { key: textAt(authors.keys, author), given: names[author].given, papers, coauthors, cited };
      });
      return people.flatMap((a, at) =>
        people
          .slice(at + 1)
          .filter((b) => givenNamesFit(a.given, b.given) && intersect(a.papers, b.papers).length === 0)
          .map((b) => ({
            keys: (a.papers.length >= b.papers.length ? [a, b] : [b, a]).map(({ key }) => key),
            sharedCoauthors: intersect(a.coauthors, b.coauthors).length,
            citedPapers: intersect(a.cited, b.papers).length + intersect(b.cited, a.papers).length,
          })),
      );
    });
  const support = ({ sharedCoauthors, citedPapers }: (typeof pairs)[number]) =>
    2 * sharedCoauthors + citedPapers;
  return pairs.sort((a, b) => support(b) - support(a)).slice(0, MOST_SUGGESTIONS);
}

/** "e" fits "edward" and "edward j", but "edgar" does not. */
function givenNamesFit(a: string[], b: string[]): boolean {
  return (
    a.join('') === b.join('') ||
    a.every((word, at) => !b[at] || word === b[at] || word === b[at][0] || b[at] === word[0])
  );
}
