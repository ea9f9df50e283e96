import * as Plot from '@observablehq/plot';
import { useState } from 'react';
import { useAddress } from '../address';
import { useQuery } from '../api';
import { Chart } from '../parts/Chart';
import { PAPER_FIELDS, PaperTable, type Paper } from '../parts/PaperTable';
import { Table } from '../parts/Table';
import { Notes, View } from '../parts/View';

const SEARCH = `query ($name: String!, $search: String) {
  network(name: $name) { historyUnavailableReason authors(filter: { search: $search }, first: 8) { nodes { id name hIndex } } }
}`;

const HISTORIES = `query ($ids: [ID!]!, $step: TimeStep!, $selfCitations: Boolean!) {
  authors(ids: $ids) {
    key name paperCount citationCount hIndex reportedHIndex gIndex citationsToNextH
    hIndexHistory(step: $step, selfCitations: $selfCitations) { year month hIndex }
    community { name hIndexHistory(step: $step, selfCitations: $selfCitations) { ...band } }
    cohort { year hIndexHistory(step: $step, selfCitations: $selfCitations) { ...band } }
    hCore(first: 200) { nodes { ${PAPER_FIELDS} } }
  }
}
fragment band on HIndexBandPoint { year month p10 median p90 }`;

interface Period {
  year: number;
  month: number | null;
}

type Band = (Period & { p10: number; median: number; p90: number })[];

interface Author extends Record<'paperCount' | 'citationCount' | 'hIndex' | 'gIndex', number> {
  key: string;
  name: string;
  reportedHIndex: number | null;
  citationsToNextH: number | null;
  hIndexHistory: (Period & { hIndex: number })[];
  community: { name: string; hIndexHistory: Band } | null;
  cohort: { year: number; hIndexHistory: Band } | null;
  hCore: { nodes: Paper[] };
}

interface Found {
  network: {
    historyUnavailableReason: string | null;
    authors: { nodes: { id: string; name: string; hIndex: number }[] };
  } | null;
}

export function Authors() {
  const { network: name, parameters, change } = useAddress();
  const [search, setSearch] = useState('');
  const ids = parameters.getAll('id');
  const [monthly, selfCitations] = [parameters.has('monthly'), !parameters.has('withoutSelf')];
  const searching = { query: SEARCH, variables: { name, search } };
  const request = { query: HISTORIES, variables: { ids, step: monthly ? 'MONTH' : 'YEAR', selfCitations } };
  const found = useQuery<Found>(searching, { keepPreviousData: true });
  const { data, error } = useQuery<{ authors: (Author | null)[] }>(request, { keepPreviousData: true });
  const authors = data?.authors.filter((author) => author !== null) ?? [];
  const matches = found.data?.network?.authors.nodes;
  const toggle = (id: string) =>
    change({ id: ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id] });

  return (
    <View
      title={`Authors in ${name}`}
      request={ids.length > 0 ? request : searching}
      error={error ?? found.error}
    >
      <section className="card">
        <div className="row">
          <input
            type="search"
            aria-label="Search authors"
            placeholder="Search by name"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          <label>
            <input
              type="checkbox"
              checked={monthly}
              onChange={() => change({ monthly: monthly ? '' : 'yes' })}
            />{' '}
            By month
          </label>
          <label>
            <input
              type="checkbox"
              checked={selfCitations}
              onChange={() => change({ withoutSelf: selfCitations ? 'yes' : '' })}
            />{' '}
            Count self-citations
          </label>
          {ids.length > 0 && (
            <button className="quiet" onClick={() => change({ id: [] })}>
              Clear the selection
            </button>
          )}
        </div>
        <div className="row">
          {matches?.map((author) => (
            <button key={author.id} aria-pressed={ids.includes(author.id)} onClick={() => toggle(author.id)}>
              {author.name} <span className="faint">h {author.hIndex}</span>
            </button>
          ))}
          {matches?.length === 0 && <p className="faint">Nobody here has such a name. Try fewer letters.</p>}
        </div>
      </section>
      <Notes notes={[found.data?.network?.historyUnavailableReason ?? null]} />
      {authors.length > 0 ? (
        <Comparison authors={authors} />
      ) : (
        <p>Pick one or more authors to see how their h-index grew.</p>
      )}
    </View>
  );
}

function Comparison({ authors }: { authors: Author[] }) {
  const [{ community, cohort, hIndexHistory }] = authors;
  const labelOf = ({ name, key }: Author) =>
    authors.filter((other) => other.name === name).length > 1 ? `${name} (${key})` : name;
  const points = authors.flatMap((author) =>
    author.hIndexHistory.map((point) => ({ series: labelOf(author), ...point })),
  );
  const peers = community ? `the community ${community.name}` : `all who began in ${cohort?.year}`;
  const band = ((community ?? cohort)?.hIndexHistory ?? []).map((point) => ({ series: peers, ...point }));
  const x = ({ year, month }: Period) => new Date(Date.UTC(year, (month ?? 1) - 1));
  return (
    <>
      {hIndexHistory.length > 0 && (
        <Chart
          title="h-index history"
          rows={[...points, ...band]}
          series={authors.map(labelOf)}
          height={360}
          caption={`Grey: the median and the 10th to 90th percentile of ${peers}.`}
          x={{ label: hIndexHistory[0].month ? 'Month' : 'Year' }}
          y={{
            label: 'h-index',
            zero: true,
            ticks: 5,
            nice: true,
            tickFormat: (h: number) => (Number.isInteger(h) ? h : ''),
          }}
          marks={[
            Plot.areaY(band, { x, y1: 'p10', y2: 'p90', curve: 'step-after', fillOpacity: 0.12 }),
            Plot.line(band, {
              x,
              y: 'median',
              curve: 'step-after',
              strokeOpacity: 0.5,
              strokeDasharray: '4 3',
            }),
            Plot.line(points, {
              x,
              y: 'hIndex',
              stroke: 'series',
              strokeWidth: 2.2,
              curve: 'step-after',
              tip: true,
            }),
            Plot.dot(points, Plot.selectLast({ x, y: 'hIndex', fill: 'series' })),
          ]}
        />
      )}
      <Table
        title="Today, with self-citations"
        rows={authors}
        columns={{
          Author: labelOf,
          Papers: (author) => author.paperCount,
          'Citations here': (author) => author.citationCount,
          'h from links here': (author) => author.hIndex,
          "h from the source's counts": (author) => author.reportedHIndex,
          g: (author) => author.gIndex,
          'Citations to the next h': (author) => author.citationsToNextH,
        }}
      />
      {authors.map((author) => (
        <PaperTable key={author.key} title={`The h-core of ${labelOf(author)}`} papers={author.hCore.nodes} />
      ))}
    </>
  );
}
