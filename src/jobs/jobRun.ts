import { randomBytes } from 'node:crypto';
import { EventEmitter, setMaxListeners } from 'node:events';
import { retry, sumBy } from 'es-toolkit';
import { publicMessage } from '../errors';
import type { Network } from '../network/network';
import { sharedArray } from '../stats/sharedArray';
import type { Work } from '../stats/work';
import { DatabaseAway } from '../store/database';
import { attach, updateJob, type JobRecord } from '../store/jobRecords';
import { revisionGone } from '../store/readRevision';
import { publishRevision, type Publication } from '../store/revisions';
import { writeNetwork } from './databaseSteps';
import type { JobContext, JobKind, JobServices } from './jobKind';
import type { Threads } from './threads';

export interface RunServices extends JobServices {
  threads: Threads;
}

const PROGRESS_MILLISECONDS = 200;

/** One job's life on this server, from queued to ended. Emits 'change' with each new record. */
export class JobRun extends EventEmitter<{ change: [JobRecord] }> {
  private readonly stopper = new AbortController();
  private readonly steps: { share: number; progress: Float32Array }[] = [];
  private written?: Publication & { network: Network };
  private stoppedAs?: 'CANCELLED' | 'QUEUED';
  private life?: Promise<void>;

  constructor(
    public record: JobRecord,
    private readonly kind: JobKind<object, object>,
    private readonly services: RunServices,
  ) {
    super();
    setMaxListeners(0, this, this.stopper.signal);
  }

  get target() {
    return this.kind.target?.(this.record.input);
  }

  /** Runs the job once, however often it is called. Never rejects. */
  run(): Promise<void> {
    return (this.life ??= this.live());
  }

  /** QUEUED leaves the job for the next start. A job that is already saving its result succeeds instead. */
  stop(as: 'CANCELLED' | 'QUEUED'): Promise<void> {
    this.stoppedAs ??= as;
    this.stopper.abort();
    return this.run();
  }

  private async live(): Promise<void> {
    const { signal } = this.stopper;
    const ticker = setInterval(() => this.tellProgress(), PROGRESS_MILLISECONDS);
    try {
      signal.throwIfAborted();
      await this.save({ state: 'RUNNING' });
      const result = await this.kind.run(this.record.input, this.context());
      signal.throwIfAborted();
      await this.succeed(result);
    } catch (error) {
      const ending = this.stoppedAs
        ? { state: this.stoppedAs }
        : { state: 'FAILED' as const, error: publicMessage(error) };
      this.stopper.abort();
      const shouldRetry = (failure: unknown) => failure instanceof DatabaseAway && !this.stoppedAs;
      const end = () =>
        this.services.database
          .query('delete-attachments', { id: this.record.id })
          .then(() => this.save(ending));
      await retry(end, { delay: 1000, shouldRetry }).catch(() => this.tell(ending));
      if (this.record.writing) this.services.networks.changed();
    } finally {
      clearInterval(ticker);
    }
  }

  private async succeed(result: object): Promise<void> {
    const { written, services } = this;
    const ending = { state: 'SUCCEEDED' as const, progress: 1, result };
    await services.database.transaction(async (query) => {
      if (written) await publishRevision(query, written);
      await updateJob(query, this.record.id, ending);
    });
    if (written) {
      services.networks.keep(written.revision, written.network);
      services.networks.changed();
    }
    this.tell(ending);
  }

  private context(): JobContext {
    const { threads, ...services } = this.services;
    const { networks, database } = services;
    const work: Work = (step, input, share = 0) => {
      const progress = sharedArray(Float32Array, 1);
      this.steps.push({ share, progress });
      return threads.run(step, input, this.stopper.signal, progress);
    };
    return {
      ...services,
      work,
      attach: (key, columns) => attach(database.query, this.record.id, key, columns),
      read: async (name) => {
        const record = await networks.require(name);
        if (this.record.revision && this.record.revision !== record.revision) throw revisionGone(name);
        await this.save({ revision: record.revision });
        return networks.load(record);
      },
      write: async (network, { kind, simulation, basedOn }, share) => {
        const target = this.target!;
        const revision = randomBytes(9).toString('base64url');
        await this.save({ writing: revision });
        const head = {
          name: target.name,
          revision,
          kind,
          job: this.record.id,
          simulation: simulation && JSON.stringify(simulation),
        };
        await work(writeNetwork, { connection: database.connection, network, head }, share);
        if (basedOn) await database.query('share-sources', { from: basedOn, to: revision });
        this.written = { ...target, revision, basedOn, network };
        return revision;
      },
    };
  }

  private tellProgress(): void {
    const done = sumBy(this.steps, ({ share, progress }) => share * progress[0]);
    const progress = Math.min(0.999, Math.floor(done * 1000) / 1000);
    if (progress > this.record.progress) this.tell({ progress });
  }

  private async save(changes: Partial<JobRecord>): Promise<void> {
    await updateJob(this.services.database.query, this.record.id, changes);
    this.tell(changes);
  }

  private tell(changes: Partial<JobRecord>): void {
    const before = this.record;
    this.record = { ...before, ...changes };
    if (this.record.state !== before.state || this.record.progress !== before.progress)
      this.emit('change', this.record);
  }
}
