import { useAddress } from '../address';
import { useQuery } from '../api';
import { figure } from '../parts/format';
import { FilterFields, JobForm } from '../parts/JobForm';
import { JobView } from '../parts/JobView';
import { RegressionResult, SELECTION, type Result } from './RegressionResult';

const VARIABLES =
  'query ($network: String!) { network(name: $network) { variables { name kind paperCount distinctCount } } }';

interface Variable {
  name: string;
  kind: string;
  paperCount: number;
  distinctCount: number;
}

export function Regression() {
  const { network } = useAddress();
  const { data } = useQuery<{ network: { variables: Variable[] } | null }>({
    query: VARIABLES,
    variables: { network },
  });
  const variables = data?.network?.variables.filter(
    ({ name, distinctCount }) => distinctCount > 1 && !/citationCount$/i.test(name),
  );
  const form = (
    <JobForm
      mutation="startQuantileRegression"
      inputType="QuantileRegressionInput"
      action="Fit"
      inputOf={({ text, numbers, filter }) => {
        const terms = (variables ?? [])
          .map(({ name }) => ({ variable: name, transform: text(`term ${name}`) }))
          .filter((term) => term.transform);
        const covariates = terms.length > 0 ? terms : undefined;
        return {
          network,
          covariates,
          filter: filter(),
          hurdles: numbers('hurdles'),
          quantiles: numbers('quantiles'),
          quantileScale: text('scale'),
        };
      }}
    >
      <fieldset className="row" aria-label="Covariates">
        {variables?.map(({ name, kind, paperCount }) => (
          <label key={name}>
            {name} ({figure(paperCount)} papers)
            <select name={`term ${name}`}>
              <option value="">Leave out</option>
              {kind === 'NUMBER' && (
                <>
                  <option value="NONE">As it is</option>
                  <option value="LOG">Logarithm</option>
                  <option value="LOG1P">Logarithm of 1 more</option>
                </>
              )}
              <option value="CATEGORY">As categories</option>
            </select>
          </label>
        )) ?? (
          <p className="faint">
            {data ? 'Choose a network at the top to fit another.' : 'Finding the variables…'}
          </p>
        )}
      </fieldset>
      <FilterFields />
      <label>
        Hurdles <input name="hurdles" defaultValue="none, 0, 3" size={10} />
      </label>
      <label>
        Quantiles <input name="quantiles" defaultValue="0.5, 0.6, 0.7, 0.8, 0.9" />
      </label>
      <label>
        As levels of{' '}
        <select name="scale">
          <option value="WHOLE_DATA">All papers</option>
          <option value="ABOVE_HURDLE">Those above the hurdle</option>
        </select>
      </label>
    </JobForm>
  );
  const about =
    'Finds what goes with being little cited, and with each quantile of the citations above that. Pick variables, or leave all out for the usual ones.';
  return (
    <JobView<Result>
      title={`Regression on ${network}`}
      about={about}
      type="QuantileRegressionJob"
      selection={SELECTION}
      form={form}
      show={(result) => <RegressionResult {...result} />}
    />
  );
}
