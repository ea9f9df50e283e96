import { readFileSync } from 'node:fs';
import { api, apiAt } from '../support/api';
import { databaseProxy } from '../support/databaseProxy';
import { startServer } from '../support/processes';
import { describeWithSharedData, sharedJson, sharedPath } from '../support/shared';
import { LINKS, PAPERS } from '../support/smallNetwork';

let name;
beforeAll(async () => ({ name } = await api.importFiles([PAPERS, LINKS])));

test("a paper's indicators, worked by eye", async () => {
  const fields = `citationsByYear { year count } normalisedCitations citationPercentile disruptionIndex beautyCoefficient
    coCited { nodes { paper { key } count } } coupled(first: 1) { totalCount nodes { paper { key } count } }`;
  const { p2, p5 } = await api.network(
    name,
    `p2: paper(key: "p2") { ${fields} } p5: paper(key: "p5") { ${fields} }`,
  );
  expect(p2).toEqual({
    citationsByYear: [0, 1, 0, 1].map((count, age) => ({ year: 2001 + age, count })),
    normalisedCitations: 2 / 3,
    citationPercentile: 25,
    disruptionIndex: -2 / 3,
    beautyCoefficient: 0,
    coCited: {
      nodes: [
        { paper: { key: 'p1' }, count: 2 },
        { paper: { key: 'p3' }, count: 1 },
      ],
    },
    coupled: { totalCount: 3, nodes: [{ paper: { key: 'p3' }, count: 1 }] },
  });
  expect(p5).toMatchObject({
    citationsByYear: [],
    normalisedCitations: null,
    citationPercentile: null,
    disruptionIndex: null,
    beautyCoefficient: null,
  });
});

test("an author's indicators, worked by eye, with co-authors a page at a time", async () => {
  const coauthors = 'pageInfo { hasNextPage endCursor } nodes { author { key } count }';
  const { author } = await api.network(
    name,
    `author(key: "alpha") { orcid firstYear mIndex citationsToNextH hCore { nodes { key } } coauthors(first: 1) { ${coauthors} } }`,
  );
  expect(author).toMatchObject({
    orcid: null,
    firstYear: 2001,
    mIndex: 0.5,
    citationsToNextH: 3,
    hCore: { nodes: [{ key: 'p1' }, { key: 'p2' }] },
    coauthors: { pageInfo: { hasNextPage: true }, nodes: [{ author: { key: 'beta' }, count: 1 }] },
  });
  const next = await api.network(
    name,
    `author(key: "alpha") { coauthors(after: "${author.coauthors.pageInfo.endCursor}") { ${coauthors} } }`,
  );
  expect(next.author.coauthors).toMatchObject({
    pageInfo: { hasNextPage: false },
    nodes: [{ author: { key: 'gamma' }, count: 1 }],
  });
});

test('attributes, type, countries and ORCID', async () => {
  const table = `id,authors,author_ids,Type,Country,funder
a,A. Alpha,https://orcid.org/0000-0000-0000-001x,Review,Peru; France; peru,
b,B. Beta,beta,,,Guild
`;
  const { papers } = await api.network(
    (await api.importFiles([table])).name,
    'papers { nodes { documentType countries attributes { name value } authors { orcid mIndex } } }',
  );
  expect(papers.nodes).toMatchObject([
    {
      documentType: 'Review',
      countries: ['Peru', 'France'],
      authors: [{ orcid: '0000-0000-0000-001X', mIndex: null }],
    },
    { documentType: null, countries: [], attributes: [{ name: 'funder', value: 'Guild' }] },
  ]);
});

test.each([
  ['papers', 'REPORTED_CITATION_COUNT', 'reportedCitationCount', -1],
  ['papers', 'NORMALISED_CITATIONS', 'normalisedCitations', -1],
  ['papers', 'CITATION_PERCENTILE', 'citationPercentile', -1],
  ['papers', 'PAGE_RANK', 'pageRank', -1],
  ['papers', 'DISRUPTION_INDEX', 'disruptionIndex', -1],
  ['papers', 'BEAUTY_COEFFICIENT', 'beautyCoefficient', -1],
  ['authors', 'G_INDEX', 'gIndex', -1],
  ['authors', 'I10_INDEX', 'i10Index', -1],
  ['authors', 'REPORTED_H_INDEX', 'reportedHIndex', -1],
  ['authors', 'M_INDEX', 'mIndex', -1],
  ['authors', 'FIRST_YEAR', 'firstYear', 1],
  ['authors', 'CITATIONS_TO_NEXT_H', 'citationsToNextH', 1],
])('%s by %s, with nulls last', async (list, order, field, direction) => {
  for (const network of [name, 'demo']) {
    const { page } = await api.network(
      network,
      `page: ${list}(orderBy: ${order}, first: 80) { nodes { value: ${field} } }`,
    );
    const values = page.nodes.map(({ value }) => value);
    const defined = values.filter((value) => value !== null).sort((a, b) => direction * (a - b));
    expect(values).toEqual([...defined, ...values.filter((value) => value === null)]);
  }
});

test('round trips do not grow with the rows', async () => {
  const proxy = await databaseProxy();
  const server = await startServer(proxy.settings);
  try {
    await apiAt(server.url).network(
      'demo',
      'papers(first: 100) { nodes { pageRank disruptionIndex coCited { nodes { paper { key } } } coupled { nodes { paper { key } } } } }',
    );
    expect([2, 3]).toContain(proxy.sent.match(/UNWIND \$keys/g).length);
  } finally {
    await server.stop();
    proxy.close();
  }
});

describeWithSharedData('hep-th', () => {
  test("PageRank is igraph's", async () => {
    const { files } = sharedJson('data/expected.json').networks['hep-th'];
    const imported = await api.importFiles(files.map((file) => readFileSync(sharedPath(file))));
    const { papers } = await api.network(
      imported.name,
      'papers(orderBy: PAGE_RANK, first: 10) { nodes { key pageRank } }',
    );
    const { top10 } = sharedJson('reference/graph.json').pagerank.all_papers;
    expect(papers.nodes).toEqual(
      top10.map(({ id, score }) => ({ key: id, pageRank: expect.closeTo(score, 10) })),
    );
  });
});
