// PAPERS=100000 makes the large network smaller than its million; PAPERS=0 leaves it out.
import { statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from 'simple-statistics';
import { citeloom } from '../test/support/processes';
import { show, timed } from './support/measure';
import { withServer } from './support/server';

const QUERY = '{ network(name: "demo") { authors(first: 10) { nodes { hIndexHistory { hIndex } } } } }';

void withServer(async ({ api, url, home, importHepTh }) => {
  async function run(...args) {
    const { code, stderr } = await citeloom(args, { CITELOOM_URL: url }).ended;
    if (code !== 0) throw new Error(stderr);
  }

  async function measure(what, ...args) {
    const waits: number[] = [];
    let ended = false;
    const command = timed(() => run(...args)).finally(() => (ended = true));
    for (; !ended; await sleep(20)) waits.push(1000 * (await timed(() => api.ask(QUERY))).clock);
    show(what, (await command).clock, 's');
    show('  99th percentile of a query meanwhile', quantile(waits, 0.99), 'ms');
  }

  async function roundTrip(what, name) {
    const file = path.join(home, `${name}.zip`);
    await measure(`backing up ${what}`, 'backup', file, '--network', name);
    show('  the file', statSync(file).size / 1e6, 'MB');
    await measure(`restoring ${what}`, 'restore', file, '--replace');
  }

  await api.ask(QUERY);
  await roundTrip('hep-th', (await importHepTh()).name);
  const papers = process.env.PAPERS ?? '1000000';
  if (papers === '0') return;
  await run('simulate', 'large', '--papers', papers, '--topology', '0.7', '--age', '0.3');
  await roundTrip(`${papers} simulated papers`, 'large');
});
