import type { ReactNode } from 'react';
import { useJob } from '../useJob';
import { JobStatus } from './JobStatus';
import { View } from './View';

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
