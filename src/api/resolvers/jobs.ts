import { Ctx, Mutation, Query, Resolver, Root, Subscription, type SubscribeResolverData } from 'type-graphql';
import type { JobRecord } from '../../store/jobRecords';
import type { Context } from '../context';
import { idArgument } from '../ids';
import { waitArgument } from '../types/decorators';
import { Job } from '../types/job';

@Resolver()
export class JobResolver {
  @Query(() => Job, { description: 'One job; null if the id is unknown.', nullable: true })
  job(@idArgument() id: string, @waitArgument() waitSeconds: number, @Ctx() { jobs }: Context) {
    return jobs.find(id, waitSeconds);
  }

  @Mutation(() => Job, { description: 'Stops a job. One that has already ended stays as it is.' })
  cancelJob(@idArgument() id: string, @Ctx() { jobs }: Context) {
    return jobs.cancel(id);
  }

  @Subscription(() => Job, {
    description: 'The job as it is now, then each change, until it ends.',
    subscribe: async ({ args, context: { jobs } }: SubscribeResolverData<unknown, { id: string }, Context>) =>
      jobs.follow((await jobs.require(args.id)).id),
  })
  jobUpdated(@Root() job: JobRecord, @idArgument() _id: string) {
    return job;
  }
}
