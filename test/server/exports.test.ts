import { api } from '../support/api';

const TABLE = `id,date,authors,references
a,1998-11,Ash,
b,1999-01,Ash; Birch,a
c,1999-02,Cedar,a; b`;

let name;
beforeAll(async () => ({ name } = await api.importFiles([TABLE], { name: `ex/ports &? ${Date.now()}` })));

const pathOf = async (args) => (await api.network(name, `exportUrl(${args})`)).exportUrl;
const get = (path) => fetch(process.env.TEST_URL + path);
const rows = async (args) => (await (await get(await pathOf(args))).text()).trim().split('\n').slice(1);

test('filters pick papers, links and authors, and leave counts alone', async () => {
  expect(await rows('format: LINKS')).toEqual(['b,a', 'c,a', 'c,b']);
  expect(await rows('format: LINKS, filter: { from: "1999-01" }')).toEqual(['c,b']);
  expect(await rows('format: PAPER_CITATIONS, filter: { to: 1998 }')).toEqual(['a,1998,,,,2']);
  expect(await rows('format: AUTHORS, filter: { to: 1998 }')).toEqual(['Ash,Ash,,1998,2,3,1,1,0,,']);
  expect(await rows('format: LINKS, filter: { to: 1900 }')).toEqual([]);
});

test('histories by year or month, with or without self-citations', async () => {
  const ash = 'format: HISTORIES, authorFilter: { search: "ash" }';
  expect(await rows(ash)).toEqual(['Ash,Ash,1998,0,1,0', 'Ash,Ash,1999,1,2,3']);
  expect(await rows(`${ash}, step: MONTH, from: 1999, selfCitations: false`)).toEqual([
    'Ash,Ash,1999,1,0,2,0',
    'Ash,Ash,1999,2,1,2,2',
  ]);
});

test.each([
  ['format: LINKS, filter: { community: "none" }', 'no community'],
  ['format: AUTHORS, selfCitations: false', 'HISTORIES'],
  ['format: LINKS, authorFilter: {}', 'use filter'],
  [`format: LINKS, filter: { search: "${'é'.repeat(1400)}" }`, 'shorter filter'],
])('mistake %# is refused before the download', (args, message) =>
  expect(pathOf(args)).rejects.toThrow(message),
);

test.each([
  [{ filter: '{' }, 400, "filter can't be read"],
  [{ filter: '{"form":1998}' }, 400, 'from'],
  [{ filter: '{"from":"1998-13"}' }, 400, 'not a date'],
  [{ step: 'DAY' }, 400, 'DAY'],
  [{ filtre: '{}' }, 400, 'filter'],
  [{ revision: 'earlier' }, 409, 'replaced'],
  [{ network: 'nowhere' }, 404, 'no network'],
])('an address with %j is refused', async (options, status, message) => {
  const response = await get(`/exports/links.csv?${new URLSearchParams({ network: name, ...options })}`);
  expect([response.status, (await response.json()).errors[0].message]).toEqual([
    status,
    expect.stringContaining(message),
  ]);
});
