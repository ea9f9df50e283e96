import { UserError } from '../../errors';
import type { PartialDate } from '../../network/dates';
import { degreeHistogram } from '../../network/degrees';
import { checkFilter, type PaperFilter } from '../../network/filters';
import { checkXMin } from '../../stats/powerLaw';
import { testPowerLaw } from '../../stats/powerLawBootstrap';
import type { JobKind } from '../jobKind';

export interface PowerLawTestOptions {
  network: string;
  filter?: PaperFilter | null;
  direction: 'IN' | 'OUT';
  asOf?: PartialDate | null;
  xMin?: number | null;
  replicates: number;
  seed: number;
}

const MOST_REPLICATES = 100_000;

export const powerLawTestJob: JobKind<PowerLawTestOptions, object> = {
  async check({ network, filter, xMin, replicates }, { networks }) {
    if (replicates < 1 || replicates > MOST_REPLICATES) {
      const message = `replicates must be from 1 to ${MOST_REPLICATES}, not ${replicates}.`;
      throw new UserError(message, replicates < 1 ? 'BAD_USER_INPUT' : 'LIMIT_EXCEEDED');
    }
    checkXMin(xMin);
    checkFilter(filter, (await networks.require(network)).attributes);
  },

  async run(input, job) {
    const loaded = await job.read(input.network);
    const degrees = degreeHistogram(
      loaded.network,
      await loaded.papers(input.filter),
      input.direction,
      input.asOf,
    );
    const test = await testPowerLaw(degrees, input, job.work);
    return { ...test, fit: { ...test.fit, histogram: degrees } };
  },
};
