import { UserError } from '../../errors';
import { unifyLabels } from '../../import/values/labels';
import { LIMITS } from '../../limits';
import { withAttribute, withCommunities } from '../../network/buildNetwork';
import { checkDetectable, detectCommunities } from '../../network/communities/detectCommunities';
import { modularity } from '../../network/communities/modularity';
import { NONE, type Network } from '../../network/network';
import { positions } from '../../network/columns/sortedSets';
import { checkVariable, variableValues } from '../../network/covariates/variables';
import type { Report } from '../../stats/work';
import { quoted } from '../../wording';
import type { JobKind } from '../jobKind';

export interface CommunitiesOptions {
  network: string;
  variable?: string | null;
  seed: number;
}

export const IMPORTED = 'importedCommunity';

function namesFrom(network: Network, variable: string): string[] {
  const values: ArrayLike<string | number> = variableValues(
    network,
    positions(0, network.papers.count),
    variable,
  );
  const names = Array.from(values, (value) =>
    Number.isNaN(value) ? '' : String(value).replace(/\s+/g, ' '),
  );
  if (!names.some(Boolean))
    throw new UserError(`No paper has a value for ${quoted(variable)}. Choose another variable.`);
  const tooLong = names.find((name) => name.length > LIMITS.keyLength);
  if (tooLong) {
    throw new UserError(
      `${quoted(tooLong)} is longer than the ${LIMITS.keyLength} characters that a community's name may have. Choose another variable.`,
    );
  }
  return unifyLabels(names);
}

type Regrouping = Omit<CommunitiesOptions, 'network'> & { network: Network; setBefore: boolean };

export function regroup({ network, variable, seed, setBefore }: Regrouping, report: Report) {
  const { papers, communities, references } = network;
  const names = variable == null ? detectCommunities(references, seed, report) : namesFrom(network, variable);
  // An attribute without values is not read back from the database, and is then added again, empty.
  const imported = Array.from(papers.community, (at) => (setBefore ? '' : (communities[at]?.name ?? '')));
  const base = papers.attributes.has(IMPORTED) ? network : withAttribute(network, IMPORTED, imported);
  const regrouped = withCommunities(base, names);
  const { community } = regrouped.papers;
  return {
    regrouped,
    communityCount: regrouped.communities.length,
    unassignedPaperCount: community.filter((at) => at === NONE).length,
    modularity: modularity(references, community),
  };
}

const target = ({ network }: CommunitiesOptions) => ({ name: network, replace: true });

export const communitiesJob: JobKind<CommunitiesOptions, object> = {
  target,

  async check({ network, variable }, { networks }) {
    const { attributes, paperCount, citationCount } = await networks.require(network);
    if (variable == null) checkDetectable(paperCount, citationCount);
    else checkVariable(variable, attributes);
  },

  async run(input, job) {
    const { kind, simulation, revision: basedOn, attributes } = await job.networks.require(input.network);
    const { network } = await job.read(input.network);
    const setBefore = attributes.includes(IMPORTED);
    const { regrouped, ...result } = await job.work(regroup, { ...input, network, setBefore }, 0.4);
    const origin = {
      ...target(input),
      kind,
      simulation: simulation ? (JSON.parse(simulation) as object) : undefined,
      basedOn,
    };
    const revision = await job.begin(origin);
    await job.write(revision, regrouped, 0.6);
    return { ...result, revision };
  },
};
