import { histogramOf } from '../dist/stats/histogram';
import { fitPowerLaw } from '../dist/stats/powerLaw/powerLaw';
import { testPowerLaw } from '../dist/stats/powerLaw/powerLawBootstrap';
import { inlineWork } from '../test/support/inlineWork';
import { sharedRows } from '../test/support/shared';
import { compare, rscript, show, timed } from './support/measure';

async function main() {
  const inDegrees = new Map();
  for (const { citing, cited } of sharedRows('data/hep-th/citations.csv.gz')) {
    if (citing !== cited) inDegrees.set(cited, (inDegrees.get(cited) ?? 0) + 1);
  }
  const degrees = [...inDegrees.values()];
  const printed = rscript('scripts/time-others.R', 'power-law');
  const peer = (label) => 1000 * Number(new RegExp(`^${label} (\\S+)`, 'm').exec(printed)[1]);

  // The mean of five, the first of them cold, as the R script does.
  const search = await timed(() => Array.from({ length: 5 }, () => fitPowerLaw(histogramOf(degrees))));
  compare('xMin search on hep-th, against poweRlaw', {
    ours: search.cpu * 200,
    peer: peer('fit'),
    unit: 'CPU ms',
    target: 20,
  });
  const bootstrap = await timed(() =>
    testPowerLaw(histogramOf(degrees), { replicates: 1000, seed: 1 }, inlineWork),
  );
  compare('a goodness-of-fit replicate', {
    ours: bootstrap.cpu,
    peer: peer('goodness-of-fit replicate'),
    unit: 'CPU ms',
    target: 20,
  });
  show('its p-value', bootstrap.value.pValue, '');
}

main();
