import type { FitMethod } from '../../models/threeFeature/fitMethods';
import { fitModel } from '../../models/threeFeature/fitModel';
import { checkFilter, type PaperFilter } from '../../network/filters';
import type { JobKind } from '../jobKind';

export interface ModelFitOptions {
  network: string;
  filter?: PaperFilter | null;
  method: FitMethod;
  seed: number;
}

export const modelFitJob: JobKind<ModelFitOptions, object> = {
  async check(input, { networks }) {
    checkFilter(input.filter, (await networks.require(input.network)).attributes);
  },

  async run(input, job) {
    const loaded = await job.read(input.network);
    return fitModel(loaded.network, await loaded.papers(input.filter), input, job.work);
  },
};
