import { setTimeout as sleep } from 'node:timers/promises';
import { metric } from '../support/requests';

const [ONLY, SKIP] = [process.env.ONLY ?? '', process.env.SKIP ?? '^$'].map(
  (words) => new RegExp(words, 'i'),
);
const WIDTHS = [-40, 9, 9, 9, 9];

export function printRow(...cells) {
  const padded = cells.map((cell, at) =>
    at === 0 ? cell.padEnd(-WIDTHS[0]) : String(cell).padStart(WIDTHS[at] ?? 0),
  );
  console.log(`  ${padded.join(' ')}`);
}

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  const time = performance.now() - start;
  return time < 10 ? time.toFixed(1) : Math.round(time).toLocaleString('en-US');
}

/** Asks the server for its memory until told to stop. The slowest answer shows whether queries were held up. */
function watch(url) {
  let [watching, bytes, wait] = [true, 0, 0];
  const ended = (async () => {
    for (await sleep(100); watching; await sleep(100)) {
      const start = performance.now();
      bytes = Math.max(bytes, await metric(url, 'process_resident_memory_bytes'));
      wait = Math.max(wait, performance.now() - start);
    }
  })();
  return async () => {
    watching = false;
    await ended;
    return bytes ? [Math.round(bytes / 2 ** 20), Math.round(wait)] : ['', ''];
  };
}

/** Prints a feature's row, unless ONLY or SKIP leaves it out. A refusal is a result too. */
export async function timeFeature(url, feature, work, { repeat = false, needed = false } = {}) {
  if (!needed && (!ONLY.test(feature) || SKIP.test(feature))) return;
  const stop = watch(url);
  try {
    const first = await milliseconds(work);
    const watched = await stop();
    printRow(feature, first, repeat ? await work().then(() => milliseconds(work)) : '', ...watched);
  } catch (error) {
    await stop();
    printRow(feature, `refused: ${error.message.slice(0, 110)}`);
    if (needed || /inside Citeloom|out of memory/.test(error.message)) process.exitCode = 1;
  }
}
