import { useState } from 'react';
import { Link } from 'wouter';
import { addressOf } from '../address';
import { needsToken, useQuery } from '../api';
import { JobStatus, type Job } from '../parts/jobs';
import { Table } from '../parts/Table';
import { View } from '../parts/View';

const requestFor = (more: string) => ({
  query: `{ jobs(first: 100) { nodes { id kind state progress error createdAt ${more} } } }`,
});

/** What each kind is called, and the view that shows its result. */
const KINDS: Record<string, [name: string, path?: string]> = {
  ImportJob: ['Import', '/'],
  SimulationJob: ['Simulation', '/overview'],
  ModelFitJob: ['Model fit', '/fit'],
  VisibilityExperimentJob: ['Visibility experiment', '/visibility'],
  QuantileRegressionJob: ['Regression', '/regression'],
  RegressionStudyJob: ['Simulation study', '/study'],
  PowerLawTestJob: ['Power-law test'],
  CommunitiesJob: ['Communities'],
  RestoreJob: ['Restore'],
};

type Listed = Job & {
  kind: string;
  createdAt: string;
  input?: { network?: string; name?: string };
  result?: { name: string } | null;
};

export function Jobs() {
  // A public reader gets no job's input, and learns so by asking.
  const [isPublic, setPublic] = useState(false);
  const request = requestFor(isPublic ? '... on SimulationJob { result { name } }' : 'input');
  const { data, error } = useQuery<{ jobs: { nodes: Listed[] } }>(request, { refreshInterval: 1000 });
  if (needsToken(error) && !isPublic) setPublic(true);
  const networkOf = ({ input, result }: Listed) => input?.network ?? (input ?? result)?.name;
  const linkTo = (job: Listed) => {
    const [name, path] = KINDS[job.kind] ?? [job.kind];
    return path ? <Link href={addressOf(path, { network: networkOf(job), job: job.id })}>{name}</Link> : name;
  };
  return (
    <View title="Jobs" request={request} error={error}>
      <Table
        title="The latest 100"
        rows={data?.jobs.nodes ?? []}
        empty="Nothing has run yet. Import a network, or start a fit."
        columns={{
          Job: linkTo,
          Network: networkOf,
          State: (job) => <JobStatus job={job} />,
          Asked: (job) => <time>{new Date(job.createdAt).toLocaleString()}</time>,
        }}
      />
    </View>
  );
}
