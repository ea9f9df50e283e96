import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { UserError } from '../errors';
import type { OpenAlexEstimate } from '../import/openalex/plan';
import type { ImportReport } from '../import/report';
import type { NetworkRecord } from '../store/records';
import { counted, quoted } from '../wording';
import type { Client } from './client';

interface Options {
  add?: boolean;
  replace?: boolean;
  citedFirst?: boolean;
  encoding?: string;
  column?: { field: string; column: string }[];
  openalexAuthor?: string;
  openalexSearch?: string;
  openalexFilter?: string;
  maxWorks?: number;
}

const REPORT = `recordsRead recordsKept recordsMerged recordsSkipped warnings files { name format records }
  merges { byId byDoi byTitle } references { total matchedShare } missingFields { field paperCount }
  network { paperCount authorCount citationCount historyUnavailableReason }`;

export function importCommand(connect: () => Client): Command {
  const command = new Command('import')
    .description('turn exports into a network, through the server at CITELOOM_URL')
    .argument('<name>', "the network's name")
    .argument('[files...]', 'files or folders, in any mix of formats')
    .option('--add', 'add to a network of that name')
    .option('--replace', 'take the place of a network of that name')
    .option(
      '--column <field=header>',
      'for a table with unusual headers; repeat it for each field',
      addColumn,
    )
    .option('--cited-first', 'the pairs of an edge list or Pajek file run from cited to citing')
    .option('--encoding <name>', 'of text files without a byte order mark (default: utf-8)')
    .option('--openalex-author <id>', 'an ORCID or OpenAlex id: their works and all that cite them')
    .option('--openalex-search <words>', 'the works that OpenAlex finds')
    .option('--openalex-filter <filter>', 'the works that pass an OpenAlex filter')
    .option('--max-works <count>', 'the most to download (default: 20000)', Number)
    .addHelpText(
      'after',
      `
Examples:
  citeloom import wetlands exports/
  citeloom import wetlands --add scopus.csv
  citeloom import vis vis.csv --column "id=Paper DOI" --column "title=Paper Title"
  citeloom import me --openalex-author 0000-0002-1825-0097`,
    );
  return command.action((name: string, files: string[], options: Options) =>
    importNetwork(connect(), name, files, options),
  );
}

function addColumn(text: string, earlier: Options['column'] = []): Options['column'] {
  const [, field, column] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!field) throw new InvalidArgumentError('Write it as field=header, such as "title=Paper Title".');
  return [...earlier, { field, column }];
}

/** The file itself, or the visible files below a folder. */
async function filesAt(place: string): Promise<string[]> {
  const found = await stat(place).catch(() => null);
  if (!found) throw new UserError(`There is no file ${quoted(place)}.`);
  if (!found.isDirectory()) return [place];
  const names = (await readdir(place)).filter(
    (name) => !/^(\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(name),
  );
  return (await Promise.all(names.sort().map((name) => filesAt(path.join(place, name))))).flat();
}

async function importNetwork(
  client: Client,
  name: string,
  places: string[],
  options: Options,
): Promise<void> {
  if (options.add && options.replace) throw new UserError('Give --add or --replace, not both.');
  const uploads: string[] = [];
  for (const file of (await Promise.all(places.map(filesAt))).flat()) uploads.push(await client.upload(file));
  const input = {
    name,
    uploads,
    mode: options.add ? 'ADD' : options.replace ? 'REPLACE' : 'CREATE',
    linkDirection: options.citedFirst ? 'CITED_TO_CITING' : 'CITING_TO_CITED',
    encoding: options.encoding,
    columns: options.column,
    openAlex: await announceOpenAlex(client, options),
  };
  const { job } = await client.query<{ job: { id: string } }>(
    'mutation ($input: ImportInput!) { job: importNetwork(input: $input) { id } }',
    { input },
  );
  console.log(summaryOf(name, await client.finish(job.id, 'Importing', 'ImportJob', REPORT)));
}

async function announceOpenAlex(
  client: Client,
  { openalexAuthor: author, openalexSearch: search, openalexFilter: filter, maxWorks }: Options,
) {
  if ((author ?? search ?? filter) === undefined) return undefined;
  const input = { author, search, filter, maxWorks };
  const { estimate } = await client.query<{ estimate: OpenAlexEstimate }>(
    'query ($input: OpenAlexInput!) { estimate: openAlexEstimate(input: $input) { works requests costUsd overCap } }',
    { input },
  );
  const cap = estimate.overCap ? ', more than --max-works' : '';
  console.log(
    `OpenAlex has ${counted(estimate.works, 'work')}${cap}: up to ${counted(estimate.requests, 'request')}, $${estimate.costUsd} of the day's budget.`,
  );
  return input;
}

function summaryOf(
  name: string,
  { network, merges, references, ...report }: ImportReport & { network: NetworkRecord },
): string {
  const rules = `${merges.byId} by id, ${merges.byDoi} by DOI, ${merges.byTitle} by title`;
  const missing = report.missingFields.map(({ field, paperCount }) => `${field} ${paperCount}`).join(', ');
  const lines = [
    `${name}: ${counted(network.paperCount, 'paper')}, ${counted(network.authorCount, 'author')}, ${counted(network.citationCount, 'link')}`,
    ...report.files.map(
      (file) => `  ${file.name}: ${file.format}${file.records ? `, ${counted(file.records, 'record')}` : ''}`,
    ),
    `${counted(report.recordsRead, 'record')} read: ${report.recordsKept} kept, ${report.recordsMerged} merged (${rules}), ${report.recordsSkipped} skipped`,
    `${counted(references.total, 'reference')}, ${(100 * references.matchedShare).toFixed(1)} % of them to papers of this network`,
    missing && `Papers that lack a field: ${missing}`,
    ...report.warnings,
    network.historyUnavailableReason,
  ];
  return lines.filter(Boolean).join('\n');
}
