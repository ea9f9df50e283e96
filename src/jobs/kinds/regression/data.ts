import { UserError } from '../../../errors';
import { fileError, type SourceFile } from '../../../import/read/source';
import { openTable } from '../../../import/read/table';
import { unifyLabels } from '../../../import/values/labels';
import { isMissing, type Refuse } from '../../../import/values/missing';
import { isNumber, parseNumberColumn } from '../../../import/values/numberColumn';
import type { Selection } from '../../../network/linkDistributions';
import { textAt } from '../../../network/textColumn';
import {
  defaultCovariates,
  defaultResponse,
  variableNames,
  variableValues,
} from '../../../network/variables';
import { yearBands } from '../../../network/yearBands';
import { LEAST_ROWS_PER_LEVEL } from '../../../stats/regression/checkSplit';
import { createDataset, isNumeric, type Column } from '../../../stats/regression/dataset';
import { hurdlesOf, type RegressionOptions, type Term } from '../../../stats/regression/options';
import { quoted, suggestion } from '../../../wording';

export interface ModelRequest extends Pick<
  RegressionOptions,
  'responseKind' | 'hurdleCovariates' | 'hurdles'
> {
  response?: string | null;
  covariates?: readonly Term[] | null;
  groupBy?: string | null;
}

function termsOf({ covariates, hurdleCovariates }: ModelRequest): Term[] {
  return [...(covariates ?? []), ...(hurdleCovariates ?? [])];
}

export function variablesOf(request: ModelRequest): string[] {
  const names = [request.response, ...termsOf(request).map((term) => term.variable)];
  return [...new Set(names.filter((name) => name != null))];
}

export function networkDataset({ network, selection, input }: Selection & { input: ModelRequest }) {
  if (selection.length === 0) throw new UserError('The filter picks no papers. Widen it.');
  const response = input.response ?? defaultResponse(network, selection);
  const covariates = input.covariates ?? defaultCovariates(network, selection, response);
  const request = { ...input, response, covariates };
  const keys = Array.from(selection, (paper) => textAt(network.papers.text.key, paper));
  const columns = variablesOf(request).map((name) => {
    const values = variableValues(network, selection, name);
    if (isNumeric(values)) return [name, values] as const;
    const refuse: Refuse = (row, problem) => {
      throw new UserError(`Paper ${quoted(keys[row])}: the ${name} ${quoted(values[row])} ${problem}`);
    };
    return [name, typedColumn(values, name, request, refuse)] as const;
  });
  const dataset = createDataset(new Map<string, Column>(columns), keys);
  return { dataset, response, covariates: input.covariates ?? withYearBands(dataset.columns, request) };
}

/** So that the default terms can always be fitted, joins years that have too few papers on one side of a hurdle. */
function withYearBands(
  columns: Map<string, Column>,
  request: ModelRequest & { response: string; covariates: readonly Term[] },
) {
  const [years, counts] = [columns.get('year'), columns.get(request.response) as Float64Array];
  if (!years || !isNumeric(years) || years === counts) return request.covariates;
  const isComplete = (row: number) =>
    [...columns.values()].every((column) => column[row] !== '' && !Number.isNaN(column[row]));
  const isEnough = (rows: number[]) =>
    hurdlesOf(request).every((hurdle) => {
      const above = rows.filter((row) => hurdle === null || counts[row] > hurdle).length;
      return above >= LEAST_ROWS_PER_LEVEL && (hurdle === null || above < rows.length);
    });
  const bands = yearBands(
    years.map((year, row) => (isComplete(row) ? year : NaN)),
    isEnough,
  );
  if (new Set(bands.filter(Boolean)).size > 1) {
    columns.set('year', bands);
    return request.covariates;
  }
  return request.covariates.filter((term) => term.variable !== 'year');
}

export async function tableDataset({ file, input }: { file: SourceFile; input: ModelRequest }) {
  const names = [...variablesOf(input), ...(input.groupBy ? [input.groupBy] : [])];
  const table = await openTable(file, names);
  const positions = names.map((name) => {
    const position = table.columnOf(name);
    if (position < 0)
      throw fileError(file, `there is no column ${quoted(name)}. ${suggestion(name, table.header)}`);
    return position;
  });
  const texts = names.map((): string[] => []);
  const lines: number[] = [];
  await table.read((cells, line) => {
    positions.forEach((position, column) => texts[column].push(cells[position]));
    lines.push(line);
  });
  const columns = names.map((name, column) => {
    const refuse: Refuse = (row, problem) => {
      throw fileError(file, `the ${name} ${quoted(texts[column][row])} ${problem}`, lines[row]);
    };
    return [name, typedColumn(texts[column], name, input, refuse)] as const;
  });
  return {
    dataset: createDataset(new Map(columns)),
    response: input.response!,
    covariates: input.covariates!,
  };
}

function shareOfNumbers(texts: readonly string[]): number {
  const given = texts.filter((text) => !isMissing(text));
  return given.filter(isNumber).length / given.length;
}

export function listVariables({ network, selection }: Selection) {
  return variableNames([...network.papers.attributes.keys()]).map((name) => {
    const values = variableValues(network, selection, name);
    const isNumber = isNumeric(values) || shareOfNumbers(values) > 0.5;
    const given = isNumeric(values)
      ? values.filter(Number.isFinite)
      : values.filter((text) => (isNumber ? !isMissing(text) : text));
    return {
      name,
      kind: isNumber ? 'NUMBER' : 'CATEGORY',
      paperCount: given.length,
      distinctCount: new Set<unknown>(given).size,
    };
  });
}

/** A column that is mostly numbers must be all numbers: one typing slip should not turn it into categories. */
function typedColumn(texts: readonly string[], name: string, request: ModelRequest, refuse: Refuse): Column {
  if (name === request.response) {
    return parseNumberColumn(texts, refuse, request.responseKind === 'COUNT' ? 'counts' : 'numbers');
  }
  const numbers = shareOfNumbers(texts);
  const asCategory = termsOf(request).every(
    (term) => term.variable !== name || term.transform === 'CATEGORY',
  );
  if (asCategory ? numbers === 1 : numbers > 0.5) return parseNumberColumn(texts, refuse, 'numbers');
  return unifyLabels(texts.map((text) => (text === 'NA' || text === '#N/A' ? '' : text)));
}
