import * as Plot from '@observablehq/plot';
import { useAddress } from '../address';
import type { Estimate } from '../api';
import { Chart } from '../parts/Chart';
import { figure, withInterval } from '../parts/format';
import { FilterFields, JobForm } from '../parts/JobForm';
import { JobView } from '../parts/JobView';
import { Table } from '../parts/Table';
import { Notes } from '../parts/View';

const RULES = {
  topology: 'Topology (α): much cited',
  content: 'Content (β): similar',
  age: 'Age (λ): recent',
};
const PANELS = {
  inDegree: { title: 'In-degree', label: 'Citations', type: 'log' },
  pathLength: { title: 'Path length', label: 'Steps between two papers', type: 'linear' },
  similarity: { title: 'Similarity', label: 'Cosine of linked abstracts', type: 'linear' },
  age: { title: 'Age', label: 'Months from a paper to its citation', type: 'log' },
} as const;

type Rule = keyof typeof RULES;
type Panel = keyof typeof PANELS;

interface Fit extends Record<Rule, Estimate> {
  squaredError: number;
  period: string;
  singleFeatureRatios: Record<Rule, number | null>;
  distributions: Record<
    'observed' | 'simulated',
    Record<Panel, { value: number; probability: number }[] | null>
  >;
  warnings: string[];
}

const BINS = Object.keys(PANELS)
  .map((panel) => `${panel} { value probability }`)
  .join(' ');
const SELECTION = `
      ${Object.keys(RULES)
        .map((rule) => `${rule} { value lower upper }`)
        .join(' ')}
      period squaredError singleFeatureRatios { topology content age } warnings
      distributions { observed { ${BINS} } simulated { ${BINS} } }`;

export function ModelFit() {
  const { network } = useAddress();
  const form = (
    <JobForm
      mutation="startModelFit"
      inputType="ModelFitInput"
      action="Fit"
      inputOf={({ text, filter }) => ({ network, method: text('method'), filter: filter() })}
    >
      <FilterFields />
      <label>
        Method{' '}
        <select name="method">
          <option value="LIKELIHOOD">Likelihood</option>
          <option value="ANNEALING">The paper's annealing</option>
        </select>
      </label>
    </JobForm>
  );
  const about =
    'Finds how often references go to what is much cited, similar or recent. Give some words to fit one topic, or leave all blank.';
  return (
    <JobView<Fit>
      title={`Model fit of ${network}`}
      about={about}
      type="ModelFitJob"
      selection={SELECTION}
      form={form}
      show={(fit) => <Result {...fit} />}
    />
  );
}

function Result(fit: Fit) {
  return (
    <>
      <Table
        title={`Weights, with an error ε² of ${figure(fit.squaredError)}`}
        rows={Object.keys(RULES) as Rule[]}
        columns={{
          Rule: (rule) => RULES[rule],
          'Weight (95 % interval)': (rule) => withInterval(fit[rule]),
          'Error of this rule alone, over that of the fit': (rule) => fit.singleFeatureRatios[rule],
        }}
      />
      <Notes notes={fit.warnings} />
      <div className="grid">
        {(Object.keys(PANELS) as Panel[]).map((panel) => {
          const { title, type } = PANELS[panel];
          const label = PANELS[panel].label.replace('Months', fit.period === 'YEAR' ? 'Years' : 'Months');
          const binsOf = (side: 'observed' | 'simulated', series: string) =>
            (fit.distributions[side][panel] ?? [])
              .filter(({ value }) => type !== 'log' || value > 0)
              .map((bin) => ({ series, ...bin }));
          const rows = [...binsOf('observed', 'Observed'), ...binsOf('simulated', 'Simulated')];
          const at = { x: 'value', y: 'probability', stroke: 'series' };
          const marks = [
            Plot.dot(rows, { ...at, r: 2.2, strokeWidth: 1 }),
            type === 'linear' ? Plot.line(rows, at) : null,
          ];
          const y = { type, label: 'Share', ticks: 5, tickFormat: '~g', grid: type === 'linear' };
          return (
            rows.length > 0 && (
              <Chart
                key={panel}
                title={title}
                rows={rows}
                series={['Observed', 'Simulated']}
                marginLeft={60}
                x={{ type, label }}
                y={y}
                marks={marks}
              />
            )
          );
        })}
      </div>
    </>
  );
}
