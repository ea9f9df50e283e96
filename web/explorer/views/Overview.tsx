import * as Plot from '@observablehq/plot';
import { useAddress } from '../address';
import { useQuery } from '../api';
import { Chart, COLOURS } from '../parts/Chart';
import { figure } from '../parts/format';
import { PAPER_FIELDS, PaperTable, type Paper } from '../parts/PaperTable';
import { Notes, View } from '../parts/View';

const QUERY = `query ($name: String!) {
  network(name: $name) {
    kind paperCount authorCount citationCount historyUnavailableReason
    paperGroups(by: YEAR, orderBy: LABEL, first: 1000) { nodes { year: label papers: paperCount citations: sum } }
    degreeDistribution {
      bins { degree atLeast }
      powerLaw { exponent standardError xMin curve { degree atLeast } vuong { verdict } }
    }
    papers(first: 10) { nodes { ${PAPER_FIELDS} } }
  }
}`;

type Points = { degree: number; atLeast: number }[];

interface Network {
  kind: string;
  paperCount: number;
  authorCount: number;
  citationCount: number;
  historyUnavailableReason: string | null;
  paperGroups: { nodes: { year: string | null; papers: number; citations: number }[] };
  degreeDistribution: {
    bins: Points;
    powerLaw: {
      exponent: number;
      standardError: number;
      xMin: number;
      curve: Points;
      vuong: { verdict: string };
    } | null;
  };
  papers: { nodes: Paper[] };
}

export function Overview() {
  const name = useAddress().network;
  const request = { query: QUERY, variables: { name } };
  const { data, error } = useQuery<{ network: Network | null }>(request);
  return (
    <View title={name} request={request} error={error}>
      {data?.network ? <Figures {...data.network} /> : !error && <p className="faint">Loading…</p>}
    </View>
  );
}

function Figures({ degreeDistribution: { bins, powerLaw }, ...network }: Network) {
  const years = network.paperGroups.nodes
    .filter(({ year }) => year)
    .map((row) => ({ ...row, year: Number(row.year) }));
  const byYear = (title: string, y: 'papers' | 'citations', label: string) =>
    years.length > 0 && (
      <Chart
        title={title}
        rows={years}
        x={{
          label: 'Year of publication',
          type: 'band',
          interval: 1,
          tickFormat: 'd',
          ticks: years.length > 10 ? 5 : undefined,
        }}
        y={{ label }}
        marks={[Plot.barY(years, { x: 'year', y, fill: COLOURS[0], tip: true }), Plot.ruleY([0])]}
      />
    );
  const cited = bins.filter(({ degree }) => degree > 0).map((bin) => ({ series: 'Observed', ...bin }));
  const law = (powerLaw?.curve ?? []).map((point) => ({ series: 'Power law', ...point }));
  return (
    <>
      <p>
        {network.kind === 'REAL' ? 'A real' : 'A simulated'} network. Papers: {figure(network.paperCount)}.
        Authors: {figure(network.authorCount)}. Links: {figure(network.citationCount)}.
      </p>
      <div className="grid thirds">
        {byYear('Papers by year', 'papers', 'Papers')}
        {byYear('Citations by year', 'citations', "Citations of that year's papers")}
        {cited.length > 0 && (
          <Chart
            title="Degree distribution"
            rows={[...cited, ...law]}
            series={['Observed', 'Power law']}
            height={247}
            x={{ type: 'log', label: 'Citations' }}
            y={{ type: 'log', label: 'Share of papers with at least so many', ticks: 4, tickFormat: '~g' }}
            marks={[
              Plot.dot(cited, { x: 'degree', y: 'atLeast', fill: 'series', r: 2 }),
              Plot.line(law, { x: 'degree', y: 'atLeast', stroke: 'series' }),
            ]}
          />
        )}
      </div>
      <Notes
        notes={[
          network.historyUnavailableReason,
          powerLaw &&
            `From ${powerLaw.xMin} citations up, the exponent is ${figure(powerLaw.exponent)} ± ${figure(powerLaw.standardError)}. ${powerLaw.vuong.verdict}`,
        ]}
      />
      <PaperTable title="Most cited papers" papers={network.papers.nodes} />
    </>
  );
}
