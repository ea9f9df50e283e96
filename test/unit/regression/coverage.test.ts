import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { expectWithin } from './examples';

test.concurrent.each([
  ['equal', 1, 0],
  ['unequal', 0.2, 0.4],
])('95 %% intervals cover 92 to 98 %% with %s variances', async (...setting) => {
  const script = ['--import', 'tsx', path.join(__dirname, 'measureCoverage.ts')];
  const { stdout } = await promisify(execFile)(process.execPath, [...script, JSON.stringify(setting)]);
  const shares = JSON.parse(stdout);
  expect(shares).toHaveLength(3);
  for (const share of shares) expectWithin(share, 0.95, 0.03);
});
