import { writeFileSync } from 'node:fs';
import { uniqueName } from '../support/api';
import { citeloom, scratchFolder } from '../support/processes';
import { LINKS, PAPERS } from '../support/smallNetwork';

const folder = scratchFolder();
const [papers, links] = Object.entries({ papers: PAPERS, links: LINKS }).map(([name, text]) => {
  writeFileSync(`${folder}/${name}.csv`, text);
  return `${folder}/${name}.csv`;
});
const run = (...args) => citeloom(args, { CITELOOM_URL: process.env.TEST_URL }).ended;

test('import reports the network, and replaces one only when told to', async () => {
  const name = uniqueName();
  expect(await run('import', name, papers, links)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('5 papers, 3 authors, 7 links'),
    stderr: '',
  });
  expect(await run('import', name, papers)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already'),
  });
  expect(await run('import', name, papers, '--replace')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('0 links'),
  });
});

test('a missing file is named', async () => {
  expect(await run('import', 'any', 'none.csv')).toMatchObject({
    code: 1,
    stderr: 'citeloom: There is no file "none.csv".\n',
  });
});
