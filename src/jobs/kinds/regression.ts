import { UserError } from '../../errors';
import { dayRange, type PaperFilter } from '../../network/filters';
import { checkVariable } from '../../network/variables';
import { fitHurdleRegression } from '../../stats/regression/fitHurdleRegression';
import { checkOptions, type RegressionOptions } from '../../stats/regression/options';
import type { JobContext, JobKind } from '../jobKind';
import { networkDataset, tableDataset, variablesOf, type ModelRequest } from './regressionData';

export interface RegressionRequest extends ModelRequest, Omit<RegressionOptions, keyof ModelRequest> {
  network?: string | null;
  filter?: PaperFilter | null;
  table?: string | null;
  encoding: string;
}

async function dataOf(input: RegressionRequest, job: JobContext) {
  if (input.table)
    return job.work(tableDataset, { file: await job.uploads.open(input.table, input.encoding), input });
  const loaded = await job.read(input.network!);
  return job.work(networkDataset, {
    network: loaded.network,
    selection: await loaded.papers(input.filter),
    input,
  });
}

export const regressionJob: JobKind<RegressionRequest, object> = {
  async check(input, { networks, uploads }) {
    if ((input.network == null) === (input.table == null))
      throw new UserError('Give exactly one of network and table.');
    checkOptions({ ...input, response: input.response ?? '', covariates: input.covariates ?? [] });
    if (input.network != null) {
      const { attributes } = await networks.require(input.network);
      for (const variable of variablesOf(input)) checkVariable(variable, attributes);
      dayRange(input.filter ?? {});
      return;
    }
    if (input.filter) throw new UserError("A filter picks a network's papers. Remove it, or give a network.");
    if (!input.response || !input.covariates) {
      throw new UserError(
        'A table needs response and covariates, naming its columns. covariates: [] fits an intercept alone.',
      );
    }
    await uploads.open(input.table!, input.encoding);
  },

  async run(input, job) {
    const { dataset, response, covariates } = await dataOf(input, job);
    return fitHurdleRegression(dataset, { ...input, response, covariates }, job.work);
  },
};
