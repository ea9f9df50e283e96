import { api, cypher, eventually, uniqueName } from '../support/api';
import { scopusFile, wosFile } from '../support/madeUpExports';

const WARP = {
  title: 'Warp tension in narrow looms',
  year: 2001,
  volume: 7,
  page: 11,
  authors: ['Alpha, Anne'],
  doi: '10.1000/warp',
};
const OLD = wosFile([{ ...WARP, id: 'a', references: ['Beta B, 1999, J WEAV, V5, P1'] }]);
const NEW = scopusFile([
  { ...WARP, id: '1', authorIds: ['7000001'] },
  { id: '2', title: 'The first loom of all', year: 1999, volume: 5, page: 1, authors: ['Beta, Bo'] },
  {
    id: '3',
    title: 'A survey',
    year: 2005,
    authors: ['Alpha, A. B.'],
    references: ['Alpha A., Warp tension in narrow looms, J, (2001)'],
  },
]);
const WHOLE = 'papers { nodes { key doi authors { key name } references { nodes { key } } } } citationCount';

test('adding gives the network of importing everything at once, and old ids still work', async () => {
  const { name } = await api.importFiles([OLD], { mode: 'ADD' });
  const before = await api.network(name, 'revision paper(key: "WOS:a") { id authors { id } }');
  const report = await api.importFiles(
    [NEW],
    { name, mode: 'ADD' },
    'recordsRead recordsKept recordsMerged merges { byDoi } files { format }',
  );
  expect(report).toMatchObject({
    recordsRead: 3,
    recordsKept: 2,
    recordsMerged: 1,
    merges: { byDoi: 1 },
    files: [{ format: expect.stringContaining('Scopus') }],
  });

  const atOnce = await api.network((await api.importFiles([NEW, OLD])).name, WHOLE);
  expect(await api.network(name, WHOLE)).toEqual(atOnce);
  expect(atOnce.citationCount).toBe(2);
  expect(
    await api.ask(
      `{ paper(id: "${before.paper.id}") { key } author(id: "${before.paper.authors[0].id}") { key } }`,
    ),
  ).toEqual({
    paper: { key: '2-s2.0-8500000001' },
    author: { key: '7000001' },
  });
  expect(await api.network(name, 'paper(key: "https://doi.org/10.1000/WARP") { key }')).toEqual({
    paper: { key: '2-s2.0-8500000001' },
  });

  // The first file has to outlive the revision that brought it.
  await eventually(
    async () => (await cypher('MATCH (n:Network {revision: $revision}) RETURN n', before)).length === 0,
  );
  expect(await api.importFiles([NEW], { name, mode: 'ADD' }, 'recordsKept')).toMatchObject({
    recordsKept: 0,
  });
  expect(await api.network(name, WHOLE)).toEqual(atOnce);
});

test('a suggested duplicate can be joined by adding an alias table', async () => {
  const { name } = await api.importFiles([NEW]);
  const { likelyDuplicateAuthors } = await api.network(
    name,
    'likelyDuplicateAuthors { authors { key } citedPapers }',
  );
  expect(likelyDuplicateAuthors).toEqual([
    { authors: [{ key: '7000001' }, { key: 'Alpha, A. B.' }], citedPapers: 1 },
  ]);
  await api.importFiles(['label\treplace by\nAlpha, A. B.\t7000001\n'], { name, mode: 'ADD' });
  expect(await api.network(name, 'authorCount author(key: "7000001") { paperCount }')).toEqual({
    authorCount: 2,
    author: { paperCount: 2 },
  });
});

test('adding to bare links loses no paper', async () => {
  const { name } = await api.importFiles(['citing,cited\na,b']);
  await expect(api.importFiles(['id,title\na,One'], { name, mode: 'ADD' })).rejects.toThrow(
    'would lose the 1 paper',
  );
  await api.importFiles(['id,title\na,One\nb,Two'], { name, mode: 'ADD' });
  expect(await api.network(name, 'paperCount citationCount')).toEqual({ paperCount: 2, citationCount: 1 });
});

test('of two adds at once, none succeeds and is then lost', async () => {
  const name = uniqueName();
  const outcomes = await Promise.allSettled(
    ['id\na', 'id\nb'].map((file) => api.importFiles([file], { name, mode: 'ADD' })),
  );
  const paperCount = outcomes.filter(({ status }) => status === 'fulfilled').length;
  expect(await api.network(name, 'paperCount')).toEqual({ paperCount });
});

test('nothing can be added to a simulated network', () =>
  expect(api.importFiles([OLD], { name: 'demo', mode: 'ADD' })).rejects.toThrow('simulated'));
