import type { ImportReport } from '../import/report';
import type { NetworkRecord } from '../store/records';
import { counted } from '../wording';
import type { Client } from './client';

const REPORT = `recordsRead recordsKept recordsMerged recordsSkipped warnings
  network { paperCount authorCount citationCount historyUnavailableReason }`;

export async function importNetwork(
  client: Client,
  name: string,
  files: string[],
  options: { replace?: boolean; encoding?: string },
) {
  const uploads: string[] = [];
  for (const file of files) uploads.push(await client.upload(file));
  const input = { name, uploads, mode: options.replace ? 'REPLACE' : 'CREATE', encoding: options.encoding };
  const { job } = await client.query<{ job: { id: string } }>(
    'mutation ($input: ImportInput!) { job: importNetwork(input: $input) { id } }',
    { input },
  );
  const report = await client.finish<ImportReport & { network: NetworkRecord }>(
    job.id,
    'Importing',
    'ImportJob',
    REPORT,
  );

  const { paperCount, authorCount, citationCount, historyUnavailableReason } = report.network;
  console.log(
    `${name}: ${counted(paperCount, 'paper')}, ${counted(authorCount, 'author')}, ${counted(citationCount, 'link')}`,
  );
  console.log(
    `${counted(report.recordsRead, 'record')} read: ${report.recordsMerged} merged, ${report.recordsSkipped} skipped`,
  );
  for (const note of [...report.warnings, historyUnavailableReason]) if (note) console.log(note);
}
