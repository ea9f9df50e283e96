import fc from 'fast-check';
import { buildNetwork } from '../../../src/network/buildNetwork';
import { historyOf, lastDayOfNetwork } from '../../../src/network/authors/history';
import { timelineOf } from '../../../src/network/authors/timeline';

const SIZE = 14;
const anyPaper = fc.record({
  year: fc.integer({ min: 2000, max: 2002 }),
  month: fc.integer({ min: 0, max: 12 }),
  dated: fc.nat(9).map(Boolean),
  authors: fc.uniqueArray(fc.nat(2), { minLength: 1 }),
  references: fc.array(fc.nat(SIZE - 1), { maxLength: 10 }),
});

/** The definition, recounted from nothing for every month. */
function naiveHistory(papers, author, selfCitations) {
  const ownMonth = (paper) => paper.year * 12 + (paper.month || 12) - 1;
  const last = Math.max(...papers.filter((paper) => paper.dated).map(ownMonth));
  const monthOf = (paper) => (paper.dated ? ownMonth(paper) : last);
  const own = papers.filter((paper) => paper.authors.includes(author));
  const points = [];
  for (let month = Math.min(...own.map(monthOf)); month <= last; month++) {
    const citing = papers.filter(
      (paper) => monthOf(paper) <= month && (selfCitations || !own.includes(paper)),
    );
    const counts = own
      .filter((paper) => monthOf(paper) <= month)
      .map(
        (paper) =>
          citing.filter((other) => other !== paper && other.references.includes(papers.indexOf(paper)))
            .length,
      );
    let hIndex = 0;
    while (counts.filter((count) => count > hIndex).length > hIndex) hIndex++;
    const citationCount = counts.reduce((sum, count) => sum + count, 0);
    points.push({
      year: Math.floor(month / 12),
      month: (month % 12) + 1,
      hIndex,
      paperCount: counts.length,
      citationCount,
    });
  }
  return points;
}

test('a monthly history equals the definition', () => {
  const property = fc.property(
    fc.array(anyPaper, { minLength: SIZE, maxLength: SIZE }),
    fc.boolean(),
    (papers, selfCitations) => {
      fc.pre(papers.some((paper) => paper.dated) && papers.some((paper) => paper.authors.includes(0)));
      const network = buildNetwork({
        authors: ['a', 'b', 'c'].map((key) => ({ key, name: key })),
        papers: papers.map((paper, at) => ({
          ...paper,
          key: `p${at}`,
          date: paper.dated ? paper.year * 10000 + paper.month * 100 : 0,
        })),
      });
      const history = historyOf(timelineOf(network, 0), lastDayOfNetwork(network), {
        step: 'MONTH',
        selfCitations,
      });
      expect(history).toEqual(naiveHistory(papers, 0, selfCitations));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
