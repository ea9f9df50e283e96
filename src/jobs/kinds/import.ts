import { UserError } from '../../errors';
import { importFiles, type ImportReport } from '../../import/importFiles';
import { checkEncoding } from '../../import/read/source';
import type { JobKind } from '../jobKind';
import type { Uploads } from '../uploads';

export interface ImportOptions {
  name: string;
  uploads: string[];
  mode: 'CREATE' | 'REPLACE';
  encoding: string;
}

function filesOf(input: ImportOptions, uploads: Uploads) {
  return Promise.all(input.uploads.map((id) => uploads.open(id, input.encoding)));
}

export const importJob: JobKind<ImportOptions, ImportReport & { name: string }> = {
  target: ({ name, mode }) => ({ name, replace: mode !== 'CREATE' }),

  async check(input, { uploads }) {
    if (input.uploads.length === 0) {
      throw new UserError(
        'There is nothing to import. POST each file to /uploads?name=FILE, and give the ids in uploads.',
      );
    }
    checkEncoding(input.encoding);
    await filesOf(input, uploads);
  },

  async run(input, job) {
    const [network, report] = await job.work(importFiles, await filesOf(input, job.uploads), 0.2);
    await job.write(network, 'REAL', 0.8);
    return { ...report, name: input.name };
  },
};
