// Whole-network indicators and sorted pages at two sizes, on one thread and without the database.
import { randomLcg } from 'd3-random';
import { buildNetwork } from '../dist/network/buildNetwork';
import { paperColumn } from '../dist/network/paperColumns';
import { rankedSlice, rankPapers } from '../dist/network/rankings';
import { relatedPages } from '../dist/network/related';
import { positions } from '../dist/network/sortedSets';
import { show, timed } from './support/measure';

const INDICATORS = [
  'NORMALISED_CITATIONS',
  'CITATION_PERCENTILE',
  'PAGE_RANK',
  'BEAUTY_COEFFICIENT',
  'DISRUPTION_INDEX',
] as const;

/** Thirty years of papers with ten references, half by preferential attachment. One in twenty also cites the first. */
function grow(count) {
  const random = randomLcg(1);
  const below = (limit) => Math.floor(random() * limit);
  const papers = [];
  for (let at = 0; at < count; at++) {
    const pick = () => {
      const earlier = below(at);
      return (random() < 0.5 && papers[earlier].references[below(10)]) || earlier;
    };
    const references = at ? Array.from({ length: 10 }, pick) : [];
    if (at % 20 === 1) references.push(0);
    const date = (1990 + Math.floor((30 * at) / count)) * 10000;
    papers.push({ key: String(at).padStart(7, '0'), date, authors: [], references });
  }
  return buildNetwork({ papers, authors: [] });
}

async function measure(what, work, repeats = 1) {
  const { cpu } = await timed(() => Array.from({ length: repeats }, work));
  show(what, (1000 * cpu) / repeats, 'ms of CPU');
}

async function main() {
  for (const count of [30_000, 1_000_000]) {
    console.log(`${count} papers`);
    const network = grow(count);
    for (const indicator of INDICATORS) await measure(indicator, () => paperColumn({ network, indicator }));
    const asked = [{ relation: 'coCited', row: 0, start: 0, end: 20 } as const];
    await measure('co-cited with the hub', () => relatedPages({ network, asked }), 5);
    const ranking = rankPapers({ network, order: 'CITATION_COUNT' });
    const selections = {
      'every other paper': positions(0, count).filter((paper) => paper % 2 === 0),
      'the newer half': positions(count / 2, count),
    };
    for (const [name, selection] of Object.entries(selections)) {
      await measure(`a page of ${name}`, () => rankedSlice(ranking, selection.subarray(), 0, 20), 200);
      await measure('  of a selection that is kept', () => rankedSlice(ranking, selection, 0, 20), 20_000);
    }
  }
}

void main();
