import seedrandom from 'seedrandom';

/** A papers table and a links table, in which every paper past the first hundred cites `references` earlier ones. */
export function madeUpTables({ papers, references = 5, seed = 1 }) {
  const random = seedrandom(String(seed));
  const below = (limit) => Math.floor(random() * limit);
  const [paperRows, linkRows] = [['id,year,title,authors'], ['citing,cited']];
  for (let paper = 0; paper < papers; paper++) {
    const authors = [0, 1].map((half) => `Author ${2 * below(papers / 10) + half}`);
    paperRows.push(
      `p${paper},${2000 + Math.floor((20 * paper) / papers)},Paper ${paper},${authors.join(';')}`,
    );
    const cited = new Set();
    while (paper >= 100 && cited.size < references) cited.add(Math.floor(paper * random() ** 2));
    for (const earlier of cited) linkRows.push(`p${paper},p${earlier}`);
  }
  return [paperRows, linkRows].map((rows) => `${rows.join('\n')}\n`);
}
