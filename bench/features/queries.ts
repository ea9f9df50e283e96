const BAND = '{ year median p90 }';
const BINS = '{ mean bins { value count } }';
const PAPER_ORDERS = [
  'CITATION_COUNT',
  'NEWEST',
  'PAGE_RANK',
  'NORMALISED_CITATIONS',
  'CITATION_PERCENTILE',
  'BEAUTY_COEFFICIENT',
  'DISRUPTION_INDEX',
];
const AUTHOR_ORDERS = ['H_INDEX', 'NAME', 'G_INDEX', 'M_INDEX', 'CITATIONS_TO_NEXT_H'];

/** Every field of a network. `author` has the most papers, and `paper` the most citations. */
export function networkQueries({ author, paper, word }) {
  const ofAuthor = (selection) => `author(key: ${JSON.stringify(author)}) { ${selection} }`;
  const ofPaper = (selection) => `paper(key: ${JSON.stringify(paper)}) { ${selection} }`;
  return {
    'a yearly history': ofAuthor('hIndexHistory { year hIndex }'),
    'a monthly history': ofAuthor('hIndexHistory(step: MONTH, selfCitations: false) { year month hIndex }'),
    "an author's indicators": ofAuthor('gIndex mIndex citationsToNextH hCore { nodes { title } }'),
    "an author's papers": ofAuthor('papers(first: 100) { nodes { title authors { name } } }'),
    coauthors: ofAuthor('coauthors { nodes { count author { name } } }'),
    "a cohort's band": ofAuthor(`cohort { hIndexHistory ${BAND} }`),
    'a paper and its citers': ofPaper(
      'title authors { name } citationsByYear { count } citedBy { nodes { title } }',
    ),
    'co-cited and coupled papers': ofPaper('coCited { nodes { count } } coupled { nodes { count } }'),
    "one paper's disruption": ofPaper('disruptionIndex'),
    'an unknown paper': 'paper(key: "10.1000/none") { title }',
    'an unknown author': 'author(key: "nobody") { name }',
    ...Object.fromEntries(
      PAPER_ORDERS.map((order) => [`papers by ${order}`, `papers(orderBy: ${order}) { nodes { title } }`]),
    ),
    ...Object.fromEntries(
      AUTHOR_ORDERS.map((order) => [`authors by ${order}`, `authors(orderBy: ${order}) { nodes { name } }`]),
    ),
    '1,000 histories': 'authors(first: 1000) { nodes { hIndexHistory { year hIndex } } }',
    'searching authors': 'authors(filter: {search: "an"}) { totalCount nodes { name } }',
    'searching papers': `papers(filter: {search: "${word}"}) { totalCount nodes { title } }`,
    'a filter': 'papers(filter: {from: 2001, citationCount: {min: 2}}) { totalCount nodes { title } }',
    'grouping by year': 'paperGroups(by: YEAR) { nodes { label median hIndex } }',
    'grouping by journal': 'paperGroups(by: JOURNAL) { nodes { label median hIndex } }',
    'the band of all authors': `hIndexBand ${BAND}`,
    'the same by month': `hIndexBand(step: MONTH, axis: CAREER) ${BAND}`,
    "communities' bands": `communities { hIndexHistory ${BAND} }`,
    "communities' visibility": 'communities { visibility { value } }',
    'a power law': 'degreeDistribution { bins { count } powerLaw { exponent vuong { pValue } } }',
    'path lengths': `pathLengths ${BINS}`,
    'link similarity': `linkSimilarity ${BINS}`,
    'citation age': `citationAge ${BINS}`,
    'likely duplicates': 'likelyDuplicateAuthors { authors { name } }',
    variables: 'variables { name distinctCount }',
  };
}
