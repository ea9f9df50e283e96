import { randomUUID } from 'node:crypto';
import { on } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import DataLoader from 'dataloader';
import pLimit, { type LimitFunction } from 'p-limit';
import { UserError } from '../errors';
import { LIMITS } from '../limits';
import { createJob, deleteJob, readJobs, updateJob, type JobRecord } from '../store/jobRecords';
import { nameTaken } from '../store/revisions';
import { quoted } from '../wording';
import type { JobKind } from './jobKind';
import { JobRun, type RunServices } from './jobRun';
import { JOB_KINDS, type InputOf, type KindName } from './kinds';

const MOST_CRASHES = 3;

function hasEnded({ state }: JobRecord): boolean {
  return state !== 'QUEUED' && state !== 'RUNNING';
}

export interface JobSearch {
  kind?: string | null;
  state?: string | null;
  network?: string | null;
  /** Only jobs that come after this one in the list. */
  after?: Pick<JobRecord, 'createdAt' | 'id'> | null;
}

/** Starts, finds, follows, cancels and deletes jobs. */
export class Jobs {
  private readonly runs = new Map<string, JobRun>();
  private readonly inTurn: LimitFunction;
  private readonly stored = new DataLoader(
    async (ids: readonly string[]) => {
      const jobs = await readJobs(this.services.database, 'read-jobs', { ids });
      return ids.map((id) => jobs.find((job) => job.id === id));
    },
    { cache: false },
  );

  constructor(
    private readonly services: RunServices,
    private readonly owner: string,
    concurrency: number,
  ) {
    this.inTurn = pLimit(concurrency);
  }

  async submit<Name extends KindName>(name: Name, input: InputOf<Name>, waitSeconds = 0): Promise<JobRecord> {
    checkWait(waitSeconds);
    const kind = JOB_KINDS[name] as JobKind<object, object>;
    await kind.check(input, this.services);
    const target = kind.target?.(input);
    await this.checkTarget(target);
    if (this.runs.size >= LIMITS.queuedJobs) {
      throw new UserError(
        `The queue is at its limit of ${LIMITS.queuedJobs} jobs. Wait, or cancel some.`,
        'LIMIT_EXCEEDED',
      );
    }
    const record: JobRecord = {
      id: randomUUID(),
      kind: name,
      owner: this.owner,
      state: 'QUEUED',
      progress: 0,
      createdAt: new Date().toISOString(),
      crashes: 0,
      // Through JSON, so that the first run and a run after a restart see the same.
      input: JSON.parse(JSON.stringify(input)) as object,
      seed: (input as { seed?: number }).seed,
      network: target?.name ?? (input as { network?: string }).network,
    };
    await createJob(this.services.database.query, record);
    this.enqueue(record);
    return (await this.find(record.id, waitSeconds))!;
  }

  /** Answers when the job ends or the time is up. */
  async find(id: string, waitSeconds = 0): Promise<JobRecord | undefined> {
    checkWait(waitSeconds);
    let latest = this.runs.get(id)?.record ?? (await this.stored.load(id));
    if (!latest || waitSeconds === 0) return latest;
    for await (latest of this.follow(id, AbortSignal.timeout(waitSeconds * 1000)));
    return latest;
  }

  async require(id: string): Promise<JobRecord> {
    const job = await this.find(id);
    if (!job) throw new UserError(`There is no job ${quoted(id)}.`, 'NOT_FOUND');
    return job;
  }

  /** Newest first. Progress is not stored, so a job that runs here is taken from memory. */
  async list(
    { kind = null, state = null, network = null, after = null }: JobSearch,
    limit: number,
  ): Promise<JobRecord[]> {
    const stored = await readJobs(this.services.database, 'list-jobs', {
      kind,
      state,
      network,
      after,
      limit,
    });
    return stored.map((job) => {
      const live = this.runs.get(job.id)?.record;
      return live?.state === job.state ? live : job;
    });
  }

  /** Says whether there was such a job. */
  async delete(id: string): Promise<boolean> {
    const job = await this.find(id);
    if (!job) return false;
    if (!hasEnded(job))
      throw new UserError(`Job ${id} is ${job.state}. Wait for it, or cancel it first.`, 'CONFLICT');
    await deleteJob(this.services.database, id);
    return true;
  }

  /** The job as it is now, then each change, until it ends or the signal fires. */
  async *follow(id: string, signal?: AbortSignal): AsyncGenerator<JobRecord> {
    const run = this.runs.get(id);
    const changes = run && on(run, 'change', { signal });
    try {
      let job = run?.record ?? (await this.require(id));
      for (yield job; !hasEnded(job); yield job) {
        // Another server's job can only be watched through the database.
        job = changes
          ? ((await changes.next()).value as [JobRecord])[0]
          : await sleep(500, id, { signal }).then(() => this.require(id));
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      await changes?.return?.();
    }
  }

  async cancel(id: string): Promise<JobRecord> {
    await this.runs.get(id)?.stop('CANCELLED');
    this.runs.delete(id);
    const job = await this.require(id);
    if (hasEnded(job)) return job;
    throw new UserError('Another Citeloom server runs this job. Cancel it there.', 'CONFLICT');
  }

  /** Runs again what this home's last server left unfinished. */
  async resume(): Promise<void> {
    const { database } = this.services;
    for (const job of await readJobs(database, 'read-unfinished-jobs', { owner: this.owner })) {
      const crashes = job.crashes + Number(job.state === 'RUNNING');
      const changes: Partial<JobRecord> =
        crashes < MOST_CRASHES
          ? { state: 'QUEUED', crashes }
          : {
              state: 'FAILED',
              error: `The server died ${crashes} times during this job, so it was not started again.`,
            };
      await updateJob(database.query, job.id, changes);
      if (changes.state === 'QUEUED') this.enqueue({ ...job, ...changes });
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.runs.values()].map((run) => run.stop('QUEUED')));
  }

  private enqueue(record: JobRecord): void {
    const run = new JobRun(record, JOB_KINDS[record.kind as KindName], this.services);
    this.runs.set(record.id, run);
    void this.inTurn(() => run.run()).then(() => this.runs.delete(record.id));
  }

  private async checkTarget(target?: { name: string; replace: boolean }): Promise<void> {
    if (!target) return;
    const { name, replace } = target;
    if (!name || name !== name.trim() || name.length > LIMITS.nameLength || /[\p{Cc}\p{Cs}]/u.test(name)) {
      throw new UserError(
        `${quoted(name)} can't name a network. Use 1 to ${LIMITS.nameLength} characters on one line, with no space at either end.`,
      );
    }
    const pending = [...this.runs.values()].find((run) => run.target?.name === name && !hasEnded(run.record));
    if (pending) {
      throw new UserError(
        `Job ${pending.record.id} is writing ${quoted(name)}. Wait for it, or cancel it.`,
        'CONFLICT',
      );
    }
    if (!replace && (await this.services.networks.find(name))) throw nameTaken(name);
  }
}

function checkWait(seconds: number): void {
  if (seconds >= 0 && seconds <= LIMITS.waitSeconds) return;
  const message = `waitSeconds must be from 0 to ${LIMITS.waitSeconds}, not ${seconds}. For a longer wait, ask again.`;
  throw new UserError(message, seconds < 0 ? 'BAD_USER_INPUT' : 'LIMIT_EXCEEDED');
}
