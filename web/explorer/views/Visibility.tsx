import * as Plot from '@observablehq/plot';
import type { Estimate } from '../api';
import { Chart } from '../parts/Chart';
import { JobForm } from '../parts/JobForm';
import { JobView } from '../parts/JobView';

interface Curve {
  model: string;
  references: number;
  community: string;
  fitness: number;
  control: string | null;
  papersPerYear: number;
  points: { year: number; hIndex: Estimate }[];
}

const SELECTION =
  'curves { model references community fitness control papersPerYear points { year hIndex { value lower upper } } }';

export function Visibility() {
  const form = (
    <JobForm
      mutation="startVisibilityExperiment"
      inputType="VisibilityExperimentInput"
      action="Run"
      inputOf={({ number, numbers }) => ({
        communities: [
          { name: 'A', fitness: number('fitness') },
          { name: 'B', fitness: 1 },
        ],
        references: numbers('references'),
        years: number('years'),
        replicates: number('replicates'),
      })}
    >
      <label>
        Fitness of A, with B at 1 <input name="fitness" type="number" step="any" defaultValue={2} required />
      </label>
      <label>
        References in a paper <input name="references" defaultValue="5, 20" />
      </label>
      <label>
        Years <input name="years" type="number" defaultValue={25} />
      </label>
      <label>
        Replicates <input name="replicates" type="number" defaultValue={20} />
      </label>
    </JobForm>
  );
  const about =
    "Simulates how the h-index grows when one community's papers are likelier to be cited. Run it as it is for Figures 3 and 4 of Amancio, Oliveira and Costa (2012).";
  return (
    <JobView<{ curves: Curve[] }>
      title="Visibility"
      about={about}
      type="VisibilityExperimentJob"
      selection={SELECTION}
      form={form}
      show={(result) => <Panels {...result} />}
    />
  );
}

/** A row for each number of references: the model without fitness, then each community under the one with it. */
function Panels({ curves }: { curves: Curve[] }) {
  const rowOf = (curve: Curve) => `${curve.control ?? curve.model} ${curve.references}`;
  const titleOf = ({ model, references, community, control }: Curve) =>
    `${model}${control ? ` ${community}` : ''}, ${references} references`;
  const shown = curves.filter((curve) => curve.control ?? curve.community === curves[0].community);
  return [...Map.groupBy(shown, rowOf)].map(([row, inRow]) => {
    const highest = Math.max(
      ...inRow.flatMap(({ points }) => points.map(({ hIndex }) => hIndex.upper ?? hIndex.value)),
    );
    return (
      <div className="grid thirds" key={row}>
        {[...Map.groupBy(inRow, titleOf)].map(([title, lines]) => {
          const series = lines.map(({ papersPerYear }) => `${papersPerYear} a year`);
          const rows = lines.flatMap(({ points }, at) =>
            points.map(({ year, hIndex }) => ({ papers: series[at], year, ...hIndex })),
          );
          const marks = [
            Plot.areaY(rows, {
              x: 'year',
              y1: 'lower',
              y2: 'upper',
              z: 'papers',
              fill: 'papers',
              fillOpacity: 0.25,
            }),
            Plot.line(rows, { x: 'year', y: 'value', stroke: 'papers', tip: true }),
          ];
          return (
            <Chart
              key={title}
              title={title}
              rows={rows}
              series={series}
              height={240}
              marginLeft={36}
              x={{ label: 'Year' }}
              y={{ label: 'Mean h-index', domain: [0, highest] }}
              marks={marks}
            />
          );
        })}
      </div>
    );
  });
}
