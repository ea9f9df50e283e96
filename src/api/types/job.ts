import { GraphQLDateTime } from 'graphql-scalars';
import { Float, ID, InterfaceType, ObjectType, type ClassType } from 'type-graphql';
import type { KindName } from '../../jobs/kinds';
import type { JobRecord, JobState as JobStateName } from '../../store/jobRecords';
import { enumType, field, optional } from './decorators';

const JobState = enumType<JobStateName>('JobState', 'Where a job is in its life.', {
  QUEUED: 'Waiting for its turn.',
  RUNNING: 'Under way.',
  SUCCEEDED: 'Ended, with a result.',
  FAILED: 'Ended, with an error. It changed nothing.',
  CANCELLED: 'Stopped on request. It changed nothing.',
});

@InterfaceType({
  description: 'Work that runs in the background. It is stored, and outlives a restart.',
  resolveType: (job: JobRecord) => job.kind,
})
export abstract class Job {
  @field(() => ID, 'For job, cancelJob and jobUpdated.') id!: string;
  @field(() => JobState, 'Where it is in its life.') state!: string;
  @field(() => Float, '0 to 1.') progress!: number;
  @optional(() => String, 'What went wrong and what to do about it.') error?: string;
  @field(() => GraphQLDateTime, 'When it was asked for.') createdAt!: string;
}

/** The GraphQL type of one kind of job. */
export function jobType<Kind extends KindName>(kind: Kind, description: string, result: ClassType) {
  @ObjectType(kind, { description, implements: Job, simpleResolvers: true })
  class JobOfKind {
    @optional(() => result, 'Null until the job has succeeded.') result?: unknown;
  }
  return { kind, type: JobOfKind as ClassType };
}
