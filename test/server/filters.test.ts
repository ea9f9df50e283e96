import { api } from '../support/api';
import { LINKS } from '../support/smallNetwork';

// The links give p1 to p5 these citations: 4, 2, 1, 0, 0.
const PAPERS = `id,date,title,authors,author_ids,community,times_cited,journal,type,country,Grant size
p1,2001-03,Warp,A. Alpha; B. Beta,alpha; beta,Weaving,10,Looms,Article,Peru; Chad,1.5
p2,2001,Weft,A. Alpha,alpha,Weaving,3,Looms,Review,Peru,20
p3,2002-06-15,Dye,C. Gamma; A. Alpha,gamma; alpha,Dyeing,,Vats,Article,United States,
p4,2004-02,Mordants,C. Gamma,gamma,Dyeing,0,Looms,Article,,unknown
p5,,Notes,D. Delta,delta,Dyeing,,,,,
`;

let name;
const ask = (selection) => api.network(name, selection);
const keys = ({ nodes }) =>
  nodes
    .map(({ key }) => key)
    .sort()
    .join(' ');
beforeAll(async () => ({ name } = await api.importFiles([PAPERS, LINKS])));

test.each([
  ['papers', 'journal: "LOOMS", type: "article"', 'p1 p4'],
  ['papers', 'country: ["US", "chad"]', 'p1 p3'],
  ['papers', 'author: "GAMMA", community: "dyeing"', 'p3 p4'],
  ['papers', 'or: [{citationCount: {min: 4}}, {reportedCitationCount: {max: 0}}]', 'p1 p4'],
  ['papers', 'not: {to: 2002}', 'p4 p5'],
  ['papers', 'attributes: {name: "grant_size", max: 2}', 'p1'],
  ['papers', 'attributes: [{name: "grant size", present: true}, {name: "type", contains: "TIC"}]', 'p1 p4'],
  ['papers', 'journal: null, not: null, citationCount: {min: 2, max: null}', 'p1 p2'],
  ['authors', 'hIndex: {min: 1}, not: {paperCount: {min: 3}}', 'beta gamma'],
  ['authors', 'firstYear: {max: 2001}, citationCount: {max: 4}', 'beta'],
])('%s with %s', async (list, filter, expected) => {
  expect(keys((await ask(`${list}(filter: {${filter}}) { nodes { key } }`))[list])).toBe(expected);
});

test('nested lists and distributions take the same filter', async () => {
  const list = '(filter: {journal: "Looms"}) { nodes { key } }';
  const { author, paper, degreeDistribution } = await ask(`author(key: "alpha") { papers${list} }
    paper(key: "p2") { citedBy${list} references${list} }
    degreeDistribution(filter: {type: "Review"}) { bins { degree } }`);
  expect([author.papers, paper.citedBy, paper.references].map(keys)).toEqual(['p1 p2', 'p4', 'p1']);
  expect(degreeDistribution.bins).toEqual([{ degree: 2 }]);
});

test.each([
  [
    'by: YEAR',
    [
      ['2001', 2, 6, 3, 2],
      ['2002', 1, 1, 1, 1],
      ['2004', 1, 0, 0, 0],
      [null, 1, 0, 0, 0],
    ],
  ],
  [
    'by: JOURNAL, citations: REPORTED, first: 2',
    [
      ['Looms', 3, 13, 3, 2],
      ['Vats', 1, null, null, null],
    ],
  ],
  [
    'by: COUNTRY, orderBy: MEAN, filter: {to: 2001}',
    [
      ['Chad', 1, 4, 4, 1],
      ['Peru', 2, 6, 3, 2],
    ],
  ],
  [
    'by: COMMUNITY',
    [
      ['Dyeing', 3, 1, 0, 1],
      ['Weaving', 2, 6, 3, 2],
    ],
  ],
  ['by: TYPE, first: 1', [['Article', 3, 5, 1, 1]]],
  ['by: ATTRIBUTE, attribute: "grantSize", orderBy: H_INDEX, first: 1', [['1.5', 1, 4, 4, 1]]],
])('groups %s', async (args, expected) => {
  const { paperGroups } = await ask(`paperGroups(${args}) { nodes { label paperCount sum median hIndex } }`);
  expect(paperGroups.nodes.map(Object.values)).toEqual(expected);
});

test('a cohort is those who began in the same year', async () => {
  const { beta, delta, hIndexBand } = await ask(`
    beta: author(key: "beta") { cohort { year authorCount hIndexHistory { year mean } } }
    delta: author(key: "delta") { cohort { year } }
    hIndexBand(filter: {search: "gam"}, axis: CAREER) { year mean }`);
  expect(beta.cohort).toMatchObject({ year: 2001, authorCount: 2 });
  expect(beta.cohort.hIndexHistory.map(({ mean }) => mean)).toEqual([1, 1, 1, 1.5]);
  expect(delta.cohort).toBeNull();
  expect(hIndexBand.map(Object.values)).toEqual([
    [1, 0],
    [2, 0],
    [3, 1],
  ]);
});

test.each([
  ['papers(filter: {not: {attributes: {name: "grant sise", min: 1}}})', 'Did you mean "Grant size"'],
  ['papers(filter: {attributes: {name: "type"}})', 'needs a test'],
  ['papers(filter: {attributes: {name: "type", min: 1}})', 'holds no numbers'],
  ['papers(filter: {attributes: {name: "type", equals: " "}})', 'present: false'],
  ['papers(filter: {attributes: {name: "country", equals: "Peru; Chad"}})', 'one condition for each'],
  ['papers(filter: {author: "omega"})', 'no author with the key "omega"'],
  ['papers(filter: {or: []})', 'empty list'],
  [`papers(filter: {journal: [${'"a" '.repeat(1001)}]})`, '1,001 values'],
  [`papers(filter: ${'{not: '.repeat(101)}{}${'}'.repeat(101)})`, 'the limit is 100'],
  ['authors(filter: {hIndex: {min: 5, max: 2}})', 'min (5) above its max (2)'],
  ['paperGroups(by: ATTRIBUTE)', 'go together'],
  ['paperGroups(by: YEAR, first: 1001)', 'first is 1,001'],
])('refusal %#', async (field, message) => {
  await expect(ask(`${field} { totalCount }`)).rejects.toThrow(message);
});

test.each(['startModelFit', 'startPowerLawTest', 'startQuantileRegression'])(
  '%s refuses a bad filter at once',
  async (mutation) => {
    const start = (filter) => api.startJob(mutation, { network: name, filter });
    await expect(start({ or: [{ from: 2003, to: 2001 }] })).rejects.toThrow('later than');
    await expect(start({ attributes: [{ name: 'typo', present: true }] })).rejects.toThrow(
      'Did you mean "type"',
    );
  },
);
