import { api, uniqueName } from '../support/api';

const WEIGHTS = { topology: 0.4, content: 0.525, age: 0.075 };
const SIMULATION = `simulation { seed visibility { model references years } threeFeature {
  topology content age similarityMean similaritySd ageExponent period fit like filter
  paperCount references keptLinkCount contentSampleSize } }`;

const simulate = (input) =>
  api.resultOf('simulateNetwork', { name: uniqueName(), ...input }, `name kind paperCount ${SIMULATION}`);

const fitOf = (network, filter?) =>
  api.startJob(
    'startModelFit',
    { network, filter },
    'topology { value } content { value } observed { similarityMean ageExponent }',
  );

async function papersOf(name, fields, filter = '{}') {
  const { papers } = await api.network(
    name,
    `papers(first: 1000, filter: ${filter}) { nodes { key ${fields} } }`,
  );
  return papers.nodes.sort((a, b) => a.key.localeCompare(b.key));
}

const LINKS = 'references(first: 200) { nodes { key } }';
const KEPT = 'date title abstract journal community { name } authors { key name }';

let madeUp, real, twin, bare;

beforeAll(async () => {
  madeUp = await simulate({ threeFeature: { ...WEIGHTS, paperCount: 400, references: 5 } });
  const rows = await papersOf(madeUp.name, `date abstract authors { name } community { name } ${LINKS}`);
  const papers = rows.map(
    ({ key, date, abstract, authors, community }) =>
      `${key},${date},${abstract},${authors.map(({ name }) => name).join(';')},${community.name},99`,
  );
  const links = rows.flatMap(({ key, references }) => references.nodes.map((cited) => `${key},${cited.key}`));
  real = await api.importFiles([
    ['id,date,abstract,authors,community,times_cited', ...papers].join('\n'),
    ['citing,cited', ...links].join('\n'),
  ]);
  twin = await simulate({ seed: 5, threeFeature: { ...WEIGHTS, like: real.name } });
  bare = await simulate({ seed: 3, visibility: { years: 4 } });
}, 120_000);

test('a network tells the parameters and seed that grew it', async () => {
  expect(madeUp).toMatchObject({ kind: 'SIMULATED', paperCount: 400 });
  expect(madeUp.simulation).toMatchObject({
    seed: 1,
    visibility: null,
    threeFeature: { ...WEIGHTS, similarityMean: 0.3, ageExponent: 1, references: 5, like: null },
  });
  expect(bare.simulation).toEqual({
    seed: 3,
    visibility: { model: 'DBPREF', references: 5, years: 4 },
    threeFeature: null,
  });
  const { observed } = (await fitOf(real.name)).result;
  expect(twin.simulation.threeFeature).toMatchObject({ ...observed, like: real.name, period: 'MONTH' });
  expect(await api.network(real.name, SIMULATION)).toEqual({ simulation: null });
});

test('a twin keeps the papers and their numbers of references, but not their links or times-cited', async () => {
  const both = (fields) => Promise.all([real, twin].map(({ name }) => papersOf(name, fields)));
  const [before, after] = await both(`${KEPT} references { totalCount }`);
  expect(after).toEqual(before);
  const [realLinks, twinLinks] = await both(LINKS);
  expect(twinLinks).not.toEqual(realLinks);
  const reported = (await both('reportedCitationCount')).map((papers) => papers[0].reportedCitationCount);
  expect(reported).toEqual([99, null]);
});

test('a twin and a made-up network answer the queries that a real one does', async () => {
  for (const { name } of [real, twin, madeUp]) {
    const answer = await api.network(
      name,
      `historyUnavailableReason communities { name } degreeDistribution { bins { count } }
       authors(first: 1, orderBy: H_INDEX) { nodes { name hIndex } } papers(first: 1) { nodes { abstract } }`,
    );
    const [[author], [{ abstract }]] = [answer.authors.nodes, answer.papers.nodes];
    expect(answer.historyUnavailableReason).toBeNull();
    expect(answer.communities).toHaveLength(8);
    expect(answer.degreeDistribution.bins.length).toBeGreaterThan(5);
    expect(author.hIndex).toBeGreaterThan(2);
    const found = await api.network(
      name,
      `authors(filter: { search: "${author.name}" }) { totalCount } papers(filter: { search: "${abstract}" }) { totalCount }`,
    );
    expect(found).toEqual({ authors: { totalCount: 1 }, papers: { totalCount: 1 } });
    expect(Math.abs((await fitOf(name)).result.content.value - WEIGHTS.content)).toBeLessThan(0.1);
  }
});

test('the same seed gives the same network, and another seed another', async () => {
  const contents = ({ name }) => papersOf(name, `${KEPT} ${LINKS}`);
  const cases = [
    [madeUp, { ...WEIGHTS, paperCount: 400, references: 5 }],
    [twin, { ...WEIGHTS, like: real.name }],
  ];
  for (const [first, threeFeature] of cases) {
    const [{ seed }, expected] = [first.simulation, await contents(first)];
    expect(await contents(await simulate({ seed, threeFeature }))).toEqual(expected);
    expect(await contents(await simulate({ seed: seed + 1, threeFeature }))).not.toEqual(expected);
  }
});

test("a fit alone gives a twin of the fit's papers, and with paperCount lends only its parameters", async () => {
  const filter = { community: 'Weaving', from: '2003' };
  const { id, result } = await fitOf(real.name, filter);
  const grown = await simulate({ threeFeature: { fit: id, ageExponent: 2 } });
  const fitted = { fit: id, topology: result.topology.value, content: result.content.value };
  expect(grown.simulation.threeFeature).toMatchObject({ ...fitted, like: real.name, filter, ageExponent: 2 });
  expect(await papersOf(grown.name, KEPT)).toEqual(
    await papersOf(real.name, KEPT, '{ community: "Weaving", from: 2003 }'),
  );
  const other = await simulate({ threeFeature: { fit: id, paperCount: 100 } });
  expect(other.simulation.threeFeature).toMatchObject({ ...fitted, like: null, filter: null });
});

async function expectRefusal(input, message, code = 'BAD_USER_INPUT') {
  await expect(api.startJob('simulateNetwork', { name: uniqueName(), ...input })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(message),
  });
}

test.each([
  [{ paperCount: 100 }, 'either the weights'],
  [{ ...WEIGHTS, fit: 'any' }, 'either the weights'],
  [WEIGHTS, 'Say which papers'],
  [{ ...WEIGHTS, like: 'any', paperCount: 100 }, 'not both'],
  [{ ...WEIGHTS, like: 'any', references: 3 }, 'references needs paperCount'],
  [{ topology: 0.5, age: 0.4, paperCount: 100 }, 'add up to 0.9'],
  [{ topology: 1.5, age: -0.5, paperCount: 100 }, 'from 0 to 1, not 1.5'],
  [{ ...WEIGHTS, similaritySd: 0, paperCount: 100 }, 'from 0.01 to 1, not 0'],
  [{ ...WEIGHTS, paperCount: 0 }, 'at least 100, not 0'],
  [{ ...WEIGHTS, paperCount: 1_000_001, references: 1 }, '1,000,001 papers', 'LIMIT_EXCEEDED'],
  [{ ...WEIGHTS, paperCount: 500_000, references: 21 }, '21 references', 'LIMIT_EXCEEDED'],
  [{ ...WEIGHTS, like: 'nowhere' }, 'no network "nowhere"', 'NOT_FOUND'],
  [{ fit: 'unknown' }, 'no fit "unknown"', 'NOT_FOUND'],
])('%j is refused at once', (...[threeFeature, message, code]) =>
  expectRefusal({ threeFeature }, message, code),
);

test('so are two models, content without abstracts, and a fit without a result', async () => {
  await expectRefusal({ visibility: {}, threeFeature: { ...WEIGHTS, paperCount: 100 } }, 'not both');
  await expectRefusal({ threeFeature: { ...WEIGHTS, like: bare.name } }, 'content weight is 0.525');
  const failed = await fitOf(real.name, { search: 'nothing' });
  await expectRefusal({ threeFeature: { fit: failed.id } }, 'is FAILED');
});
