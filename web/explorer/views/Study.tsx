import * as Plot from '@observablehq/plot';
import { useAddress } from '../address';
import { Chart } from '../parts/Chart';
import { hurdleName } from '../parts/format';
import { JobForm } from '../parts/JobForm';
import { JobView } from '../parts/JobView';

const MEASURES = {
  predictionError: 'Prediction error',
  meanSquaredError: 'Mean squared error of the slopes',
  x1Width: "Width of x1's interval",
  x2Width: "Width of x2's interval",
};

type Measure = keyof typeof MEASURES;
type Box = Record<'lowerWhisker' | 'lowerQuartile' | 'median' | 'upperQuartile' | 'upperWhisker', number>;
type Setting = Record<Measure, Box | null> & { size: number; hurdle: number | null; quantile: number };

const BOXES = Object.keys(MEASURES).map(
  (name) => `${name} { lowerWhisker lowerQuartile median upperQuartile upperWhisker }`,
);

export function Study() {
  const form = (
    <JobForm
      mutation="startRegressionStudy"
      inputType="RegressionStudyInput"
      action="Run"
      inputOf={({ number, numbers }) => ({ sizes: numbers('sizes'), replicates: number('replicates') })}
    >
      <label>
        Sample sizes <input name="sizes" defaultValue="500, 1000, 3000" />
      </label>
      <label>
        Replicates <input name="replicates" type="number" defaultValue={100} />
      </label>
    </JobForm>
  );
  const about =
    'Compares hurdles on simulated counts. Run it as it is for the study of Shahmandi, Wilson and Thelwall (2021), which takes a minute or two.';
  const selection = `settings { size hurdle quantile ${BOXES.join(' ')} }`;
  return (
    <JobView<{ settings: Setting[] }>
      title="Simulation study"
      about={about}
      type="RegressionStudyJob"
      selection={selection}
      form={form}
      show={(result) => <BoxPlots {...result} />}
    />
  );
}

function BoxPlots({ settings }: { settings: Setting[] }) {
  const { parameters, change } = useAddress();
  const sizes = [...new Set(settings.map(({ size }) => String(size)))];
  const size = sizes.find((each) => each === parameters.get('size')) ?? sizes[0];
  const series = [...new Set(settings.map(({ hurdle }) => hurdleName(hurdle)))];
  return (
    <>
      <div className="row">
        {sizes.map((each) => (
          <button key={each} aria-pressed={each === size} onClick={() => change({ size: each })}>
            n = {each}
          </button>
        ))}
      </div>
      <div className="grid">
        {(Object.keys(MEASURES) as Measure[]).map((measure) => {
          const rows = settings
            .filter((setting) => String(setting.size) === size && setting[measure])
            .map(({ hurdle, quantile, ...boxes }) => ({
              model: hurdleName(hurdle),
              quantile,
              ...boxes[measure],
            }));
          const at = { fx: 'quantile', x: 'model' };
          const marks = [
            Plot.ruleX(rows, { ...at, y1: 'lowerWhisker', y2: 'upperWhisker', stroke: 'model' }),
            Plot.barY(rows, { ...at, y1: 'lowerQuartile', y2: 'upperQuartile', fill: 'model' }),
            Plot.tickY(rows, { ...at, y: 'median', strokeWidth: 2 }),
          ];
          const fx = { label: 'Quantile of all rows', axis: 'bottom' as const, padding: 0.25 };
          return (
            <Chart
              key={measure}
              title={MEASURES[measure]}
              rows={rows}
              series={series}
              x={{ axis: null, domain: series }}
              fx={fx}
              y={{ label: MEASURES[measure] }}
              marks={marks}
            />
          );
        })}
      </div>
    </>
  );
}
