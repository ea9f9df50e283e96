import type { Database, Query } from './database';

export type JobState = 'QUEUED' | 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'CANCELLED';

export interface JobRecord {
  id: string;
  kind: string;
  state: JobState;
  progress: number;
  createdAt: string;
  input: object;
  seed?: number;
  /** The name of the network that it writes, or else reads. */
  network?: string;
  /** The revision that it read. */
  revision?: string;
  /** The revision that it wrote last. */
  writing?: string;
  result?: object;
  error?: string;
  /** The queue that it waits in: a home's own, or the one that workers share. */
  owner: string;
  /** Names the latest attempt at it. Only that one may change it. */
  run: string;
  /** Milliseconds since anything was last saved on it, by the database's clock. Not stored. */
  silentFor?: number | null;
  /** How many attempts were cut off. */
  crashes: number;
  /** The name that it holds while unfinished. */
  target?: string;
  /** The uploads that must be kept while it is unfinished. */
  uploads?: string[];
}

export function hasEnded({ state }: Pick<JobRecord, 'state'>): boolean {
  return state !== 'QUEUED' && state !== 'RUNNING';
}

/** A property can't hold a map, so these are stored as JSON. */
const JSON_FIELDS = ['input', 'result'];

function converted(job: object, convert: (value: string) => unknown) {
  const entries = Object.entries(job as Record<string, string>);
  return Object.fromEntries(
    entries.map(([name, value]) => [name, JSON_FIELDS.includes(name) ? convert(value) : value]),
  );
}

export async function createJob(query: Query, job: JobRecord): Promise<void> {
  await query('create-job', { job: converted(job, JSON.stringify) });
}

/** A job as one attempt knows it. A null run stands for any. */
type Claim = { id: string; run: string | null };

/** False, with nothing changed, if the job has ended or a later attempt has it. */
export async function updateJob(
  query: Query,
  { id, run }: Claim,
  changes: Partial<JobRecord>,
): Promise<boolean> {
  return (await query('update-job', { id, run, changes: converted(changes, JSON.stringify) })).length > 0;
}

/** As updateJob, for an attempt that ends without a result. */
export function endJob(database: Database, job: Claim, changes: Partial<JobRecord>): Promise<boolean> {
  return database.transaction(async (query) => {
    const ended = await updateJob(query, job, changes);
    if (ended) await query('delete-attachments', { id: job.id });
    return ended;
  });
}

export type UnfinishedJob = Pick<JobRecord, 'id' | 'state' | 'owner' | 'target' | 'uploads'>;

/** Oldest first. */
export async function readUnfinishedJobs(query: Query): Promise<UnfinishedJob[]> {
  return (await query<{ value: UnfinishedJob }>('read-unfinished-jobs')).map(({ value }) => value);
}

export async function deleteJob(database: Database, id: string): Promise<void> {
  await database.transaction(async (query) => {
    await query('delete-attachments', { id });
    await query('delete-job', { id });
  });
}

export async function readJobs(
  database: Database,
  statement: string,
  parameters: object,
): Promise<JobRecord[]> {
  const stored = await database.values<object>(statement, parameters);
  return stored.map((job) => converted(job, JSON.parse) as unknown as JobRecord);
}

/** Keeps numbers that are too many for a job's result beside it. */
export async function attach(query: Query, id: string, key: string, columns: Float64Array[]): Promise<void> {
  const bytes = new Int8Array(Buffer.concat(columns.map((column) => new Uint8Array(column.slice().buffer))));
  await query('attach-to-job', { id, key, bytes });
}

/** The attached columns, end to end. */
export async function readAttachment(database: Database, id: string, key: string): Promise<Float64Array> {
  const [bytes = []] = await database.values<Int8Array>('read-attachment', { id, key });
  return new Float64Array(new Int8Array(bytes).buffer);
}
