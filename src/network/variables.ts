import { UserError } from '../errors';
import { isNumeric, type Column } from '../stats/regression/dataset';
import type { Term } from '../stats/regression/options';
import { looseName, quoted, suggestion } from '../wording';
import { yearOf } from './dates';
import { journalGini } from './journalGini';
import { lengthAt } from './lists';
import { NONE, type Network } from './network';
import { readingEase, wordCount } from './prose';
import { textAt, type TextColumn } from './textColumn';

// What a regression can use of a network's papers. NaN and the empty string are missing values.

type Variable = (network: Network, selection: Int32Array) => Column;

function measured(valueOf: (network: Network, paper: number) => number): Variable {
  return (network, selection) => Float64Array.from(selection, (paper) => valueOf(network, paper));
}

function textsOf(column: TextColumn | undefined, selection: Int32Array): string[] {
  return Array.from(selection, (paper) => (column ? textAt(column, paper) : ''));
}

export const COUNTRY_NAMES = ['countries', 'country'];
export const TYPE_NAMES = ['documentType', 'type'];

/** Which of the attributes goes by one of these names. */
export function attributeName(attributes: readonly string[], names: string[]): string | undefined {
  const wanted = names.map(looseName);
  return attributes.includes(names[0])
    ? names[0]
    : attributes.find((name) => wanted.includes(looseName(name)));
}

function attribute({ papers }: Network, ...names: string[]): TextColumn | undefined {
  const name = attributeName([...papers.attributes.keys()], names);
  return name === undefined ? undefined : papers.attributes.get(name);
}

/** The distinct items of an attribute that holds lists such as "France; Peru". */
function itemsOf(network: Network, selection: Int32Array, ...names: string[]): string[][] {
  const split = (text: string) => text.split(';').map((item) => item.trim().toLowerCase());
  return textsOf(attribute(network, ...names), selection).map((text) =>
    [...new Set(split(text))].filter(Boolean),
  );
}

const countriesOf = (network: Network, selection: Int32Array) =>
  itemsOf(network, selection, ...COUNTRY_NAMES);
const sizes = (lists: string[][]) => Float64Array.from(lists, (items) => items.length || NaN);

const VARIABLES: Record<string, Variable> = {
  citationCount: measured(({ citedBy }, paper) => lengthAt(citedBy, paper)),
  reportedCitationCount: measured(({ papers: { reportedCitations: counts } }, paper) =>
    counts[paper] === NONE ? NaN : counts[paper],
  ),
  authorCount: measured(({ authorsOf }, paper) => lengthAt(authorsOf, paper) || NaN),
  titleLength: measured(({ papers }, paper) => wordCount(textAt(papers.text.title, paper)) || NaN),
  abstractLength: measured(({ papers }, paper) => wordCount(textAt(papers.text.abstract, paper)) || NaN),
  abstractReadability: ({ papers }, selection) => readingEase(textsOf(papers.text.abstract, selection)),
  referenceCount: measured(({ papers, references }, paper) => {
    const unresolved = textAt(papers.text.unresolvedReferences, paper);
    return lengthAt(references, paper) + (unresolved ? unresolved.split('\n').length : 0);
  }),
  pageCount: (network, selection) => textsOf(attribute(network, 'pageCount'), selection),
  keywordCount: (network, selection) => sizes(itemsOf(network, selection, 'keywords')),
  countryCount: (network, selection) => sizes(countriesOf(network, selection)),
  journalGini: (network, selection) =>
    journalGini(textsOf(network.papers.text.journal, selection), countriesOf(network, selection)),
  year: measured(({ papers }, paper) => yearOf(papers.dates[paper]) || NaN),
  journal: ({ papers }, selection) => textsOf(papers.text.journal, selection),
  documentType: (network, selection) => textsOf(attribute(network, ...TYPE_NAMES), selection),
  community: ({ papers, communities }, selection) =>
    Array.from(selection, (paper) => communities[papers.community[paper]]?.name ?? ''),
};

export function variableNames(attributes: readonly string[]): string[] {
  return [...new Set([...Object.keys(VARIABLES), ...attributes])];
}

export function checkVariable(name: string, attributes: readonly string[]): void {
  const names = variableNames(attributes);
  if (names.some((known) => looseName(known) === looseName(name))) return;
  throw new UserError(`This network has no variable ${quoted(name)}. ${suggestion(name, names)}`);
}

/** An imported column goes before a computed variable of the same name. Imported values come as text. */
export function variableValues(network: Network, selection: Int32Array, name: string): Column {
  const imported = attribute(network, name);
  if (imported) return textsOf(imported, selection);
  checkVariable(name, [...network.papers.attributes.keys()]);
  const [, computed] = Object.entries(VARIABLES).find(([known]) => looseName(known) === looseName(name))!;
  return computed(network, selection);
}

export function defaultResponse({ papers }: Network, selection: Int32Array): string {
  return selection.some((paper) => papers.reportedCitations[paper] !== NONE)
    ? 'reportedCitationCount'
    : 'citationCount';
}

const USUAL_TERMS: Term[] = [
  { variable: 'authorCount', transform: 'LOG' },
  { variable: 'titleLength', transform: 'NONE' },
  { variable: 'journalGini', transform: 'NONE' },
  // Older papers have had longer to be cited.
  { variable: 'year', transform: 'CATEGORY' },
];

/** Those of the usual terms that vary and that most of the selected papers have. */
export function defaultCovariates(network: Network, selection: Int32Array, response: string): Term[] {
  return USUAL_TERMS.filter(({ variable }) => {
    const values = variableValues(network, selection, variable);
    const given = isNumeric(values) ? [...values.filter(Number.isFinite)] : values.filter(Boolean);
    return (
      variable !== response &&
      given.length > selection.length / 2 &&
      given.some((value) => value !== given[0])
    );
  });
}
