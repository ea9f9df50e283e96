import 'reflect-metadata';
import { assertInterfaceType } from 'graphql';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { AuthorResolver } from './resolvers/authors/author';
import { COHORT_RESOLVERS } from './resolvers/authors/cohort';
import { CommunityResolver } from './resolvers/networks/community';
import { DegreeDistributionResolver, NetworkDistributionsResolver } from './resolvers/networks/distributions';
import { DuplicatesResolver } from './resolvers/authors/duplicates';
import { NetworkExportResolver } from './resolvers/networks/exports';
import { INDICATOR_RESOLVERS } from './resolvers/indicators';
import { JobResolver } from './resolvers/jobs/jobs';
import { LinkDistributionsResolver } from './resolvers/networks/linkDistributions';
import { NetworkResolver } from './resolvers/networks/network';
import { OpenAlexResolver } from './resolvers/jobs/openAlex';
import { PaperResolver } from './resolvers/papers/paper';
import { PaperGroupsResolver } from './resolvers/networks/paperGroups';
import { PowerLawFitResolver } from './resolvers/networks/powerLaw';
import { REGRESSION_RESOLVERS } from './resolvers/jobs/regression';
import { NetworkSimulationResolver, TwinFilterResolver } from './resolvers/jobs/simulation';
import { START_JOB_RESOLVERS } from './resolvers/jobs/startJobs';

export const schema = buildSchemaSync({
  resolvers: [
    NetworkResolver,
    NetworkSimulationResolver,
    DuplicatesResolver,
    OpenAlexResolver,
    CommunityResolver,
    AuthorResolver,
    PaperResolver,
    NetworkDistributionsResolver,
    DegreeDistributionResolver,
    PowerLawFitResolver,
    LinkDistributionsResolver,
    JobResolver,
    TwinFilterResolver,
    PaperGroupsResolver,
    NetworkExportResolver,
    ...COHORT_RESOLVERS,
    ...INDICATOR_RESOLVERS,
    ...REGRESSION_RESOLVERS,
    ...START_JOB_RESOLVERS,
  ],
  // TypeGraphQL insists on one, though the subscription brings its own stream.
  pubSub: {} as PubSub,
});

schema.getQueryType()!.description = 'Reads networks and jobs. Looking up something unknown gives null.';
schema.getMutationType()!.description = 'Starts and cancels jobs, and deletes networks.';
schema.getSubscriptionType()!.description = 'Follows a job over a WebSocket, by the graphql-ws protocol.';
// TypeGraphQL makes it asynchronous, and a compiled query can't wait for it.
assertInterfaceType(schema.getType('Job')).resolveType = (job: { kind: string }) => job.kind;
