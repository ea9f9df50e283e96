import 'reflect-metadata';
import { assertInterfaceType } from 'graphql';
import { buildSchemaSync, type ClassType, type PubSub } from 'type-graphql';
import * as resolvers from './resolvers';

export const schema = buildSchemaSync({
  resolvers: Object.values(resolvers).flat() as [ClassType],
  // TypeGraphQL insists on one, though the subscription brings its own stream.
  pubSub: {} as PubSub,
});

schema.getQueryType()!.description = 'Reads networks and jobs. Looking up something unknown gives null.';
schema.getMutationType()!.description = 'Starts and cancels jobs, and deletes networks.';
schema.getSubscriptionType()!.description = 'Follows a job over a WebSocket, by the graphql-ws protocol.';
// TypeGraphQL would make it asynchronous, and a compiled query can't wait for it.
assertInterfaceType(schema.getType('Job')).resolveType = (job: { kind: string }) => job.kind;
