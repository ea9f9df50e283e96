import { useEffect } from 'react';
import { Link } from 'wouter';
import { addressOf } from '../address';
import { upload, useQuery } from '../api';
import { figure } from '../parts/format';
import { JobForm } from '../parts/JobForm';
import { JobStatus } from '../parts/JobStatus';
import { useJob } from '../useJob';
import { Table } from '../parts/Table';
import { Notes, View } from '../parts/View';

export const NETWORKS = { query: '{ networks { name kind paperCount authorCount citationCount } }' };

export interface NetworkList {
  networks: { name: string; kind: string; paperCount: number; authorCount: number; citationCount: number }[];
}

interface Report {
  recordsRead: number;
  recordsKept: number;
  recordsMerged: number;
  recordsSkipped: number;
  warnings: string[];
  references: { total: number; matchedShare: number };
  files: { name: string; format: string; records: number }[];
  skipped: { file: string; line: number; reason: string }[];
}

const REPORT = `... on ImportJob { result {
  recordsRead recordsKept recordsMerged recordsSkipped warnings
  references { total matchedShare } files { name format records } skipped { file line reason }
} }`;

export function Networks() {
  const { data, error, mutate } = useQuery<NetworkList>(NETWORKS);
  const { job, error: reportError } = useJob<Report>(REPORT);
  useEffect(() => void mutate(), [job?.id, job?.state, mutate]);
  return (
    <View title="Networks" request={NETWORKS} error={error ?? reportError}>
      <Table
        title="On this server"
        rows={data?.networks ?? []}
        empty="There are none yet. Import or simulate one below."
        columns={{
          Name: ({ name }) => <Link href={addressOf('/overview', { network: name })}>{name}</Link>,
          Kind: ({ kind }) => (kind === 'REAL' ? 'Real' : 'Simulated'),
          Papers: (row) => row.paperCount,
          Authors: (row) => row.authorCount,
          Links: (row) => row.citationCount,
        }}
      />
      {job && (job.result ? <ImportReport {...job.result} /> : <JobStatus job={job} />)}
      <div className="grid">
        <ImportForm />
        <SimulationForm />
      </div>
    </View>
  );
}

function ImportForm() {
  return (
    <section className="card">
      <h2>Import</h2>
      <JobForm
        mutation="importNetwork"
        inputType="ImportInput"
        action="Import"
        inputOf={async ({ form, text }) => {
          const files = (form.getAll('files') as File[]).filter((file) => file.name);
          if (files.length === 0 && !text('orcid')) throw new Error('Choose some files, or give an ORCID.');
          const openAlex = text('orcid') && { author: text('orcid') };
          return {
            name: text('name'),
            mode: text('mode'),
            openAlex,
            uploads: await Promise.all(files.map(upload)),
          };
        }}
      >
        <label>
          Drop exports here: Web of Science, Scopus, OpenAlex or your own tables{' '}
          <input name="files" type="file" multiple />
        </label>
        <label>
          Or an ORCID, for OpenAlex <input name="orcid" />
        </label>
        <label>
          Name of the network <input name="name" required />
        </label>
        <label>
          If that name is taken
          <select name="mode">
            <option value="CREATE">Stop</option>
            <option value="ADD">Add to it</option>
            <option value="REPLACE">Replace it</option>
          </select>
        </label>
      </JobForm>
    </section>
  );
}

function SimulationForm() {
  return (
    <section className="card">
      <h2>Simulate</h2>
      <p className="faint">
        Makes up papers with authors and abstracts, which cite by the three-feature model. The weights add up
        to 1.
      </p>
      <JobForm
        mutation="simulateNetwork"
        inputType="SimulationInput"
        action="Simulate"
        inputOf={({ text, number }) => ({
          name: text('name'),
          threeFeature: {
            paperCount: number('papers'),
            topology: number('topology'),
            content: number('content'),
            age: number('age'),
          },
        })}
      >
        <label>
          Papers <input name="papers" type="number" defaultValue={3000} required />
        </label>
        <label>
          Topology <input name="topology" type="number" step="any" defaultValue={0.4} />
        </label>
        <label>
          Content <input name="content" type="number" step="any" defaultValue={0.5} />
        </label>
        <label>
          Age <input name="age" type="number" step="any" defaultValue={0.1} />
        </label>
        <label>
          Name of the simulation <input name="name" required />
        </label>
      </JobForm>
    </section>
  );
}

function ImportReport({ references, ...report }: Report) {
  return (
    <>
      <section className="card" role="status">
        <h2>Import report</h2>
        <p>
          Records read: {figure(report.recordsRead)}, of which {figure(report.recordsKept)} kept,{' '}
          {figure(report.recordsMerged)} merged and {figure(report.recordsSkipped)} skipped. References:{' '}
          {figure(references.total)}, of which{' '}
          {references.matchedShare.toLocaleString('en-US', { style: 'percent' })} name a paper of the network.
        </p>
        <Notes notes={report.warnings} />
      </section>
      <Table
        title="Files"
        rows={report.files}
        columns={{ File: (row) => row.name, Format: (row) => row.format, Records: (row) => row.records }}
      />
      {report.skipped.length > 0 && (
        <Table
          title="Skipped records"
          rows={report.skipped.slice(0, 200)}
          columns={{ File: (row) => row.file, Line: (row) => row.line, Because: (row) => row.reason }}
        />
      )}
    </>
  );
}
