import 'reflect-metadata';
import { assertInterfaceType } from 'graphql';
import { buildSchemaSync, type PubSub } from 'type-graphql';
import { AuthorResolver } from './resolvers/author';
import { COHORT_RESOLVERS } from './resolvers/cohort';
import { CommunityResolver } from './resolvers/community';
import { DegreeDistributionResolver, NetworkDistributionsResolver } from './resolvers/distributions';
import { DuplicatesResolver } from './resolvers/duplicates';
import { NetworkExportResolver } from './resolvers/exports';
import { INDICATOR_RESOLVERS } from './resolvers/indicators';
import { JobResolver } from './resolvers/jobs';
import { LinkDistributionsResolver } from './resolvers/linkDistributions';
import { NetworkResolver } from './resolvers/network';
import { OpenAlexResolver } from './resolvers/openAlex';
import { PaperResolver } from './resolvers/paper';
import { PaperGroupsResolver } from './resolvers/paperGroups';
import { PowerLawFitResolver } from './resolvers/powerLaw';
import { REGRESSION_RESOLVERS } from './resolvers/regression';
import { NetworkSimulationResolver, TwinFilterResolver } from './resolvers/simulation';
import { START_JOB_RESOLVERS } from './resolvers/startJobs';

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
