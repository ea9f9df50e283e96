// Usage: npm run bench [-- WORD...]   Runs the benchmarks whose file names hold one of the words, or all.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';

const words = process.argv.slice(2);
const files = readdirSync(__dirname).filter(
  (file) => file.endsWith('.bench.ts') && (words.length === 0 || words.some((word) => file.includes(word))),
);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const file of files) {
  console.log(`\n${file}`);
  // A process each, so that none is warmed up or weighed down by another.
  const { status } = spawnSync(process.execPath, [...process.execArgv, path.join(__dirname, file)], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
