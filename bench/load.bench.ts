// 64 clients ask for histories without a pause: first on an idle server, then while fits and imports run.
// MINUTES=1 shortens the second part.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from 'es-toolkit';
import { quantile } from 'simple-statistics';
import { encodeOpaque } from '../dist/api/ids';
import { randomStream } from '../dist/stats/random';
import { cypher } from '../test/support/api';
import { show } from './support/measure';
import { metric, post } from './support/requests';
import { HEP_TH, withServer } from './support/server';

const CLIENTS = 64;
const MINUTES = Number(process.env.MINUTES ?? 5);
const HISTORY = 'query ($id: ID!) { author(id: $id) { name hIndexHistory { year hIndex } } }';
const random = randomStream(1);

/** Each of the tasks again and again, until the time is up. Gives how often each ran. */
async function repeatFor(seconds, tasks) {
  const end = performance.now() + 1000 * seconds;
  const repeat = async (task) => {
    let rounds = 0;
    for (; performance.now() < end; rounds++) await task();
    return rounds;
  };
  return Promise.all(tasks.map(repeat));
}

async function askHistories(url, ids, seconds) {
  const times = [];
  let errors = 0;
  const ask = async () => {
    const start = performance.now();
    const answer = await post(url, HISTORY, { id: ids[Math.floor(random() * ids.length)] }).catch(() => '');
    times.push(performance.now() - start);
    if (!answer.includes('"hIndex"')) errors++;
  };
  await repeatFor(seconds, Array(CLIENTS).fill(ask));
  const [median, p99] = quantile(times, [0.5, 0.99]);
  return { rate: times.length / seconds, median, p99, errors };
}

async function memoryByMinute(url) {
  const minutes = [];
  while (minutes.length < MINUTES) {
    const samples = [];
    while (samples.length < 30)
      samples.push(await sleep(2000).then(() => metric(url, 'process_resident_memory_bytes')));
    minutes.push(Math.round(quantile(samples, 0.5) / 2 ** 20));
  }
  return minutes;
}

void withServer(async ({ api, url, importHepTh }) => {
  const { name } = await importHepTh();
  const authors = await cypher(
    'MATCH (n:Network {name: $name}) MATCH (a:Author {revision: n.revision}) WHERE a.key IS NOT NULL RETURN a.key AS key',
    { name },
  );
  const ids = authors.map(({ key }) => encodeOpaque('Author', name, key));
  const uploads = await Promise.all(HEP_TH.map((file) => api.upload(readFileSync(file))));
  const finish = async (mutation, input) => {
    const job = await api.startJob(mutation, input, '__typename', 300);
    if (job.state !== 'SUCCEEDED') throw new Error(`${mutation} is ${job.state}: ${job.error}`);
  };
  const seeds = range(1, 1000);
  const jobs = [
    () => finish('startModelFit', { network: name, seed: seeds.shift() }),
    () => finish('importNetwork', { name: 'again', mode: 'REPLACE', uploads }),
  ];

  await askHistories(url, ids, 20);
  const idle = await askHistories(url, ids, 30);
  const [busy, [fits, imports], memory] = await Promise.all([
    askHistories(url, ids, 60 * MINUTES),
    repeatFor(60 * MINUTES, jobs),
    memoryByMinute(url),
  ]);
  for (const [what, { rate, median, p99, errors }] of Object.entries({ idle, busy })) {
    console.log(
      `  ${what}: ${Math.round(rate)} a second, median ${median.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms, ${errors} errors`,
    );
  }
  console.log(`  meanwhile: ${fits} fits and ${imports} imports of hep-th`);
  console.log(`  median memory in each minute: ${memory.join(', ')} MB`);
  show('p99 over the idle one (target 5 or less)', busy.p99 / idle.p99, '×');
  if (idle.errors + busy.errors > 0) process.exitCode = 1;
});
