import { useState, type FormEvent, type ReactNode } from 'react';
import { useAddress } from '../address';
import { ask, useQuery } from '../api';
import { Failure } from './Failure';
import { View } from './View';

export interface Job<Result = never> {
  id: string;
  state: string;
  progress: number;
  error: string | null;
  result?: Result | null;
}

export const isUnfinished = (job?: Job<unknown> | null) =>
  job?.state === 'QUEUED' || job?.state === 'RUNNING';

export function JobStatus({ job }: { job: Job<unknown> }) {
  const [error, setError] = useState<Error>();
  if (job.error) return <span role="alert">{job.error}</span>;
  if (!isUnfinished(job)) return <span>{job.state === 'SUCCEEDED' ? 'Done' : 'Cancelled'}</span>;
  const cancel = () =>
    ask({ query: 'mutation ($id: ID!) { cancelJob(id: $id) { id } }', variables: { id: job.id } });
  return (
    <div className="row">
      <progress aria-label="Progress" value={job.progress} />
      {job.state === 'QUEUED' ? 'Waiting' : job.progress.toLocaleString('en-US', { style: 'percent' })}
      <button onClick={() => void cancel().catch(setError)}>Cancel</button>
      <Failure error={error} />
    </div>
  );
}

/** Reads a form's fields. A blank one is undefined, so that the API's default applies. */
export function fieldsOf(form: FormData) {
  const text = (name: string) => (form.get(name) as string | null)?.trim() || undefined;
  const number = (name: string) => (text(name) === undefined ? undefined : Number(text(name)));
  const numbers = (name: string) =>
    text(name)
      ?.split(/[\s,;]+/)
      .filter(Boolean)
      .map((item) => {
        if (item.toLowerCase() === 'none') return null;
        if (Number.isNaN(Number(item))) throw new Error(`"${item}" in ${name} is not a number.`);
        return Number(item);
      });
  const filter = () => ({ search: text('search'), from: text('from'), to: text('to') });
  return { form, text, number, numbers, filter };
}

interface FormProps {
  mutation: string;
  inputType: string;
  action: string;
  inputOf: (fields: ReturnType<typeof fieldsOf>) => object | Promise<object>;
  children: ReactNode;
}

/** Starts a job, and puts its id in the address. */
export function JobForm({ mutation, inputType, action, inputOf, children }: FormProps) {
  const { change } = useAddress();
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: Error }>({});
  const submit = async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    setState({ busy: true });
    try {
      const input = await inputOf(fieldsOf(new FormData(event.currentTarget)));
      const query = `mutation ($input: ${inputType}!) { job: ${mutation}(input: $input) { id } }`;
      change({ job: (await ask<{ job: Job }>({ query, variables: { input } })).job.id });
      setState({});
    } catch (failure) {
      setState({ error: failure as Error });
    }
  };
  return (
    <>
      {' '}
      <form className="row" onSubmit={(event) => void submit(event)}>
        {children}
        <button className="main" disabled={busy}>
          {action}
        </button>
      </form>
      <Failure error={error} />
    </>
  );
}

export function FilterFields() {
  return (
    <>
      <label>
        Only papers with the words <input name="search" />
      </label>
      <label>
        From year <input name="from" type="number" />
      </label>
      <label>
        To year <input name="to" type="number" />
      </label>
    </>
  );
}

/** The job in the address, asked for again until it ends. */
export function useJob<Result>(fragments: string) {
  const id = useAddress().parameters.get('job');
  const request = {
    query: `query ($id: ID!) {\n  job(id: $id) {\n    id state progress error\n    ${fragments}\n  }\n}`,
    variables: { id },
  };
  const { data, error } = useQuery<{ job: Job<Result> | null }>(id ? request : null, {
    refreshInterval: whileUnfinished,
  });
  return { id, request, error, job: data?.job };
}

const whileUnfinished = (data?: { job: Job<unknown> | null }) => (data && !isUnfinished(data.job) ? 0 : 400);

interface ViewProps<Result> {
  title: string;
  about: string;
  type: string;
  selection: string;
  form: ReactNode;
  show: (result: Result) => ReactNode;
}

/** A form, then its job's progress, then the result. */
export function JobView<Result>({ title, about, type, selection, form, show }: ViewProps<Result>) {
  const { id, request, error, job } = useJob<Result>(`... on ${type} { result { ${selection} } }`);
  const latest = `{\n  jobs(kind: ${type}, first: 1) {\n    nodes { ... on ${type} { result { ${selection} } } }\n  }\n}`;
  return (
    <View title={title} request={id ? request : { query: latest }} error={error}>
      <section className="card">
        <p className="faint">{about}</p>
        {form}
      </section>
      {job === null && <p>That job is not there any more. Start another.</p>}
      {job && (job.result ? show(job.result) : <JobStatus job={job} />)}
    </View>
  );
}
