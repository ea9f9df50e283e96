import { execFileSync } from 'node:child_process';
import { sharedPath } from '../../test/support/shared';

/** CPU time of this whole process, and time by the clock, in seconds. */
export async function timed(work) {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  const value = await work();
  const { user, system } = process.cpuUsage(cpu);
  return { value, cpu: (user + system) / 1e6, clock: (performance.now() - start) / 1000 };
}

/** What R prints, run in the folder of reference values. */
export function rscript(...args) {
  return execFileSync('Rscript', args, {
    cwd: sharedPath('reference'),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
}

const short = (number) =>
  Number(number.toPrecision(3)).toLocaleString('en-US', { maximumSignificantDigits: 3 });

export function show(what, value, unit) {
  console.log(`  ${what}: ${short(value)} ${unit}`);
}

/** Prints how many times less we need than the peer, and whether that meets the target. */
export function compare(what, { ours, peer, unit, target }) {
  const verdict = peer / ours >= target ? 'met' : 'MISSED';
  console.log(
    `  ${what}: ${short(ours)} against ${short(peer)} ${unit}, ${short(peer / ours)}× (target ${target}×, ${verdict})`,
  );
}
