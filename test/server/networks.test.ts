import { gzipSync } from 'node:zlib';
import { api, cypher, eventually, uniqueName } from '../support/api';
import { LINKS, PAPERS } from '../support/smallNetwork';

const REPORT =
  'recordsRead recordsKept recordsMerged recordsSkipped warnings network { kind paperCount authorCount citationCount }';
const keys = (connection) => connection.nodes.map((node) => node.key);

let report;
const ask = (selection) => api.network(report.name, selection);
beforeAll(
  async () =>
    (report = await api.importFiles([gzipSync(LINKS), `${PAPERS},2003,No id\np1,2001\n`], {}, REPORT)),
);

describe('importing', () => {
  test('accounts for every record and link', () => {
    expect(report).toMatchObject({
      recordsRead: 7,
      recordsKept: 5,
      recordsMerged: 1,
      recordsSkipped: 1,
      network: { kind: 'REAL', paperCount: 5, authorCount: 3, citationCount: 7 },
    });
    for (const part of ['line 7', '1 link from a paper to itself', '"elsewhere"', '1 repeated link']) {
      expect(report.warnings.join('\n')).toContain(part);
    }
  });

  test('writes a graph that plain Cypher can read', async () => {
    const rows = await cypher(
      `MATCH (n:Network {name: $name, state: 'CURRENT'})
       MATCH (a:Author {revision: n.revision})-[:WROTE]->(p:Paper {key: 'p4'})-[:CITES]->(:Paper)-[:MEMBER_OF]->(c:Community)
       RETURN a.name AS author, p.attribute_funder AS funder, valueType(p.year) AS type, c.name AS community, count(*) AS links
       ORDER BY links`,
      report,
    );
    const paper = { author: 'C. Gamma', funder: 'Guild', type: 'INTEGER NOT NULL' };
    expect(rows).toEqual([
      { ...paper, community: 'Dyeing', links: 1 },
      { ...paper, community: 'Weaving', links: 2 },
    ]);
  });

  test.each([
    ['a taken name', () => ({ name: report.name }), 'CONFLICT'],
    ['a blank name', () => ({ name: ' ' }), 'BAD_USER_INPUT'],
    ['no files', () => ({ uploads: [] }), 'BAD_USER_INPUT'],
    ['an unknown upload', () => ({ uploads: ['../id'] }), 'NOT_FOUND'],
    ['an unknown encoding', () => ({ encoding: 'morse' }), 'BAD_USER_INPUT'],
  ])('%s fails at once', async (_, options, code) => {
    await expect(api.importFiles([PAPERS], options())).rejects.toMatchObject({ code });
  });

  test('a failed REPLACE changes nothing, and a good one keeps ids and clears the old nodes away', async () => {
    const { name } = await api.importFiles([PAPERS, LINKS]);
    const before = await api.network(
      name,
      'revision author(key: "beta") { id } papers(first: 1) { pageInfo { endCursor } }',
    );
    await expect(api.importFiles(['id,date\nq,someday'], { name, mode: 'REPLACE' })).rejects.toThrow(
      'line 2',
    );
    expect(await api.network(name, 'paperCount')).toEqual({ paperCount: 5 });

    await api.importFiles(['id,authors,author_ids\nq,Renamed,beta'], { name, mode: 'REPLACE' });
    expect(await api.ask('query ($id: ID!) { author(id: $id) { name } }', before.author)).toEqual({
      author: { name: 'Renamed' },
    });
    const stalePage = api.network(
      name,
      `papers(after: "${before.papers.pageInfo.endCursor}") { totalCount }`,
    );
    await expect(stalePage).rejects.toMatchObject({ code: 'CONFLICT' });
    await eventually(
      async () => (await cypher('MATCH (n {revision: $revision}) RETURN n', before)).length === 0,
    );
  });

  test('deleting frees the name and empties the report', async () => {
    const input = { name: uniqueName(), uploads: [await api.upload(PAPERS)] };
    const { id } = await api.startJob('importNetwork', input);
    const remove = `mutation { deleteNetwork(name: "${input.name}") }`;
    expect([await api.ask(remove), await api.ask(remove)]).toEqual([
      { deleteNetwork: true },
      { deleteNetwork: false },
    ]);
    const { job } = await api.ask(
      `{ job(id: "${id}") { ... on ImportJob { result { network { name } } } } }`,
    );
    expect(job.result.network).toBeNull();
    expect((await api.startJob('importNetwork', input)).state).toBe('SUCCEEDED');
  });

  test('names and keys that look like Cypher stay text', async () => {
    const name = `${uniqueName()}'}) DETACH DELETE n //`;
    await api.importFiles(['id,`x` = 1,__proto__\n$revision,a,b'], { name });
    expect(await api.network(name, 'name paper(key: "$revision") { key }')).toEqual({
      name,
      paper: { key: '$revision' },
    });
  });
});

describe('reading', () => {
  test('a paper', async () => {
    const { paper } = await ask(`paper(key: "p1") {
      title doi date year citationCount reportedCitationCount authors { name } community { name }
      citedBy(orderBy: NEWEST) { nodes { key } } references { totalCount }
    }`);
    expect({ ...paper, citedBy: keys(paper.citedBy) }).toEqual({
      title: 'Warp tension',
      doi: '10.1000/one',
      date: '2001-03',
      year: 2001,
      citationCount: 4,
      reportedCitationCount: 10,
      authors: [{ name: 'Ánne Alpha' }, { name: 'B. Beta' }],
      community: { name: 'Weaving' },
      citedBy: ['p4', 'p3', 'p2', 'p5'],
      references: { totalCount: 0 },
    });
  });

  test('an author', async () => {
    const { author } = await ask(`author(key: "alpha") {
      hIndex others: hIndex(selfCitations: false) early: hIndex(asOf: "2004-02-28") reportedHIndex gIndex i10Index
      hIndexHistory { year hIndex paperCount citationCount }
      months: hIndexHistory(step: MONTH, from: "2001-11", to: 2001) { month paperCount }
    }`);
    expect(author).toMatchObject({
      hIndex: 2,
      others: 1,
      early: 1,
      reportedHIndex: 2,
      gIndex: 2,
      i10Index: 0,
    });
    expect(author.hIndexHistory.map(Object.values)).toEqual([
      [2001, 1, 2, 1],
      [2002, 1, 3, 3],
      [2003, 1, 3, 3],
      [2004, 2, 3, 7],
    ]);
    expect(author.months.map(Object.values)).toEqual([
      [11, 1],
      [12, 2],
    ]);
  });

  test('communities, with ties going to the first by name', async () => {
    expect(
      await ask('communities { name paperCount authorCount } author(key: "beta") { community { name } }'),
    ).toEqual({
      communities: [
        { name: 'Dyeing', paperCount: 3, authorCount: 2 },
        { name: 'Weaving', paperCount: 2, authorCount: 1 },
      ],
      author: { community: { name: 'Dyeing' } },
    });
  });

  test.each([
    ['authors(filter: {search: "alp ANNE"})', ['alpha']],
    ['authors(filter: {search: "lpha"})', []],
    ['authors(filter: {community: "Dyeing"}, orderBy: NAME)', ['beta', 'gamma']],
    ['authors(orderBy: NAME)', ['alpha', 'beta', 'gamma']],
    ['papers(filter: {search: "TENSION"})', ['p1', 'p3']],
    ['papers(filter: {search: "tension dye"})', ['p3']],
    ['papers(filter: {from: "2001-04", to: 2002}, orderBy: OLDEST)', ['p2', 'p3']],
  ])('%s', async (list, expected) => {
    expect(keys((await ask(`list: ${list} { nodes { key } }`)).list)).toEqual(expected);
  });

  test('pages join up to the whole list', async () => {
    const seen = [];
    for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage;) {
      const after = JSON.stringify(page.endCursor);
      const { papers } = await ask(
        `papers(first: 2, after: ${after}) { nodes { key } pageInfo { hasNextPage endCursor } }`,
      );
      seen.push(keys(papers));
      page = papers.pageInfo;
    }
    expect(seen).toEqual([['p1', 'p2'], ['p3', 'p4'], ['p5']]);
  });

  test('degrees, now and earlier', async () => {
    const { now, then } =
      await ask(`now: degreeDistribution { mean max bins { degree count atLeast } powerLaw { xMin } }
      then: degreeDistribution(direction: OUT, asOf: 2002, filter: {community: "Dyeing"}) { bins { degree probability } }`);
    expect(now).toMatchObject({ mean: 1.4, max: 4, powerLaw: null });
    expect(now.bins.map(Object.values)).toEqual([
      [0, 2, 1],
      [1, 1, 0.6],
      [2, 1, 0.4],
      [4, 1, 0.2],
    ]);
    expect(then.bins).toEqual([{ degree: 2, probability: 1 }]);
  });

  test('paths, ages, similarity and log bins', async () => {
    const data =
      await ask(`pathLengths { bins { value count } } citationAge(filter: {community: "Dyeing"}) { period bins { value count } }
      linkSimilarity { count mean } degreeDistribution { logBins { from count density } }`);
    expect(data.pathLengths.bins.map(Object.values)).toEqual([
      [1, 7],
      [2, 3],
    ]);
    expect(data.citationAge).toEqual({ period: 'YEAR', bins: [{ value: 2, count: 1 }] });
    // Of three links, one shares a word: "tension", of 3 and 4.
    expect(data.linkSimilarity).toEqual({ count: 3, mean: expect.closeTo(1 / Math.sqrt(12) / 3, 9) });
    expect(data.degreeDistribution.logBins.map(Object.values)).toEqual([
      [1, 1, 0.2],
      [2, 1, 0.1],
      [4, 1, 0.05],
    ]);
  });

  test("a community's history, by calendar and by career", async () => {
    const fields = '{ year authorCount mean p10 p90 }';
    const [dyeing] = (
      await ask(
        `communities { calendar: hIndexHistory ${fields} career: hIndexHistory(axis: CAREER) ${fields} }`,
      )
    ).communities;
    // Beta has h = 1 from 2001. Gamma begins in 2002, and has h = 1 from 2004.
    expect(dyeing.calendar.map(Object.values)).toEqual([
      [2001, 1, 1, 1, 1],
      [2002, 2, 0.5, 0, 1],
      [2003, 2, 0.5, 0, 1],
      [2004, 2, 1, 1, 1],
    ]);
    expect(dyeing.career.map(Object.values)).toEqual([
      [1, 2, 0.5, 0, 1],
      [2, 2, 0.5, 0, 1],
      [3, 2, 1, 1, 1],
      [4, 1, 1, 1, 1],
    ]);
  });

  test('what is unknown is null, without an error', async () => {
    const { author } = await ask('author(key: "beta") { id }');
    const data =
      await api.ask(`{ network(name: "none") { name } job(id: "none") { id } paper(id: "${author.id}") { id }
      authors(ids: ["none", "${author.id}"]) { key } }`);
    expect(data).toEqual({ network: null, job: null, paper: null, authors: [null, { key: 'beta' }] });
  });

  test.each([
    ['papers(first: 1001) { totalCount }', 'LIMIT_EXCEEDED', '1,000'],
    ['papers(after: "x") { totalCount }', 'BAD_USER_INPUT', 'endCursor'],
    ['papers(filter: {community: "Waeving"}) { totalCount }', 'BAD_USER_INPUT', 'Did you mean "Weaving"'],
    ['papers(filter: {from: "2001-02-30"}) { totalCount }', 'GRAPHQL_VALIDATION_FAILED', 'not a date'],
    ['papers(filter: {from: 2003, to: 2001}) { totalCount }', 'BAD_USER_INPUT', 'later than'],
  ])('%s is refused', async (selection, code, words) => {
    await expect(ask(selection)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  });

  test.each([
    [[PAPERS], 'no references'],
    [['id,authors,references\na,Alpha,\nb,Beta,a'], 'no dates'],
  ])('a history that cannot be known is empty, with the reason', async (files, reason) => {
    const { name } = await api.importFiles(files);
    const network = await api.network(
      name,
      'historyUnavailableReason authors(first: 1) { nodes { hIndexHistory { year } } }',
    );
    expect(network.historyUnavailableReason).toContain(reason);
    expect(network.authors.nodes).toEqual([{ hIndexHistory: [] }]);
  });
});
