import { ID, Int } from 'type-graphql';
import { field, input, output } from '../decorators';
import { jobType } from './job';

@input('A backup to restore.')
export class RestoreInput {
  @field(() => ID, 'The id from POSTing a file of GET /backup to /uploads?name=FILE.') upload!: string;
  @field(
    () => Boolean,
    'Take the place of networks of the same names. Otherwise a taken name fails the job.',
    false,
  )
  replace!: boolean;
}

@output('What a backup brought.')
class RestoreReport {
  @field(() => [String], 'The names of its networks.') networkNames!: string[];
  @field(() => Int, 'Its jobs that were new here. They keep their ids.') jobsAdded!: number;
  @field(() => Int, 'Its jobs that were here already.') jobsKnown!: number;
}

export const RestoreJob = jobType('RestoreJob', 'Adds the networks and jobs of a backup.', RestoreReport);
