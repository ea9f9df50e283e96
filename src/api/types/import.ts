import { ID, Int } from 'type-graphql';
import type { ImportOptions } from '../../jobs/kinds/import';
import { enumType, field, input, output } from './decorators';
import { jobType } from './job';

const ImportMode = enumType<ImportOptions['mode']>(
  'ImportMode',
  'What to do with a network of the same name.',
  {
    CREATE: 'Fail with CONFLICT when the name is taken.',
    REPLACE: 'Take its place once the import has succeeded, or create it.',
  },
);

export const encodingField = () =>
  field(() => String, 'For text files without a byte order mark, such as "windows-1252".', 'utf-8');

@input('Files to turn into a network, all or nothing.')
export class ImportInput implements ImportOptions {
  @field(() => String, "The network's name.") name!: string;
  @field(() => [ID], 'Ids from POST /uploads?name=FILE: papers and links tables, in any order.', [])
  uploads!: string[];
  @field(() => ImportMode, 'What to do when the name is taken.', 'CREATE') mode!: ImportOptions['mode'];
  @encodingField() encoding!: string;
}

@output('What became of the records: recordsRead = recordsKept + recordsMerged + recordsSkipped.')
export class ImportReport {
  @field(() => Int, 'Paper records in the files.') recordsRead!: number;
  @field(() => Int, 'Records that became a paper.') recordsKept!: number;
  @field(() => Int, 'Records that repeated a paper, and were joined with it.') recordsMerged!: number;
  @field(() => Int, 'Records that could not be used.') recordsSkipped!: number;
  @field(() => [String], 'What was dropped or looks wrong.') warnings!: string[];
}

export const ImportJob = jobType('ImportJob', 'Reads files into a network.', ImportReport);
