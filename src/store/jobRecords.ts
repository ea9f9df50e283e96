import type { Database, Query } from './database';

export type JobState = 'QUEUED' | 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'CANCELLED';

export interface JobRecord {
  id: string;
  kind: string;
  /** The home whose server runs it. */
  owner: string;
  state: JobState;
  progress: number;
  createdAt: string;
  /** How often the server died under it. */
  crashes: number;
  input: object;
  seed?: number;
  /** The name of the network that it writes, or else reads. */
  network?: string;
  /** The revision that it read. */
  revision?: string;
  /** The revision that it writes. */
  writing?: string;
  result?: object;
  error?: string;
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

export async function updateJob(query: Query, id: string, changes: Partial<JobRecord>): Promise<void> {
  await query('update-job', { id, changes: converted(changes, JSON.stringify) });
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
