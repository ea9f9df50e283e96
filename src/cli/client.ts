import { createReadStream } from 'node:fs';

import path from 'node:path';
import { UserError } from '../errors';
import { serverUrl, type Settings } from '../settings';

import { progressBar } from './progressBar';

interface JobStatus<Result> {
  id: string;
  state: string;
  progress: number;
  error: string | null;
  result: Result;
}

/** The public API, as any other program would call it. */
export class Client {
  private readonly url: string;

  constructor(private readonly settings: Settings) {
    this.url = (settings.CITELOOM_URL ?? serverUrl(settings.HOST, settings.PORT)).replace(
      /(\/graphql)?\/*$/,
      '',
    );
  }

  async query<Data>(query: string, variables: object): Promise<Data> {
    const body = JSON.stringify({ query, variables });
    return (await this.post<{ data: Data }>('/graphql', 'application/json', body)).data;
  }

  async upload(file: string): Promise<string> {
    const route = `/uploads?name=${encodeURIComponent(path.basename(file))}`;
    return (await this.post<{ id: string }>(route, 'application/octet-stream', createReadStream(file))).id;
  }

  /** Shows a job's progress until it ends, and gives the `selection` of its result. Ctrl-C cancels it. */
  async finish<Result>(id: string, label: string, type: string, selection: string): Promise<Result> {
    const status = `query ($id: ID!) {
      job(id: $id, waitSeconds: 1) { state progress error ... on ${type} { result { ${selection} } } }
    }`;
    const bar = progressBar(label);
    process.once('SIGINT', () => {
      this.query('mutation ($id: ID!) { cancelJob(id: $id) { id } }', { id }).catch(() => process.exit(130));
    });
    try {
      for (bar.update(0); ;) {
        const { job } = await this.query<{ job: JobStatus<Result> }>(status, { id });
        bar.update(job.progress);
        if (job.state === 'SUCCEEDED') return job.result;
        if (job.state === 'FAILED' || job.state === 'CANCELLED')
          throw new UserError(job.error ?? 'Cancelled.');
      }
    } finally {
      bar.stop();
    }
  }

  private async post<Answer>(route: string, type: string, body: RequestInit['body']): Promise<Answer> {
    const token = this.settings.CITELOOM_TOKEN;
    const headers = { 'content-type': type, ...(token && { authorization: `Bearer ${token}` }) };
    const answer = await fetch(this.url + route, {
      method: 'POST',
      headers,
      body,
      duplex: 'half',
      redirect: 'error',
    })
      .then((response) => response.json() as Promise<Answer & { errors?: { message: string }[] }>)
      .catch(() => {
        throw new UserError(
          `No Citeloom server answers at ${this.url}. Run "citeloom serve", or set CITELOOM_URL.`,
        );
      });
    if (answer.errors) throw new UserError(answer.errors[0].message);
    return answer;
  }
}
