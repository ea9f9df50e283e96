import { UserError } from '../errors';
import { quoted } from '../wording';
import type { Database, Query } from './database';
import { revisionGone } from './readRevision';

export interface Publication {
  name: string;
  revision: string;
  replace: boolean;
  basedOn?: string | null;
}

export function nameTaken(name: string): UserError {
  return new UserError(
    `There is a network named ${quoted(name)} already. Choose another name, or delete or replace it.`,
    'CONFLICT',
  );
}

/** Gives the revision that was current, if any. Its nodes stay until clearLeftovers. */
export async function retireNetwork(query: Query, name: string): Promise<string | undefined> {
  await query('lock-networks');
  return (await query<{ revision: string }>('retire-network', { name })).at(0)?.revision;
}

/** Makes a written revision the current one. Call it inside a transaction. */
export async function publishRevision(
  query: Query,
  { name, revision, replace, basedOn }: Publication,
): Promise<void> {
  const retired = await retireNetwork(query, name);
  if (retired && !replace) throw nameTaken(name);
  if (basedOn !== undefined && (retired ?? null) !== basedOn) throw revisionGone(name);
  const published = await query('publish-revision', { revision });
  if (published.length === 0)
    throw new Error(`Revision ${revision} was cleared away before it was published.`);
}

/** Deletes replaced, deleted and abandoned revisions. The Network node goes last, so an interrupted run can go on. */
export async function clearLeftovers(
  database: Database,
  onLeftover: (revision: string) => void,
): Promise<void> {
  const leftovers = await database.transaction(async (query) => {
    // Or a revision could be published between being found unpublished and being retired.
    await query('lock-networks');
    return query<{ revision: string }>('retire-leftovers');
  });
  for (const leftover of leftovers) {
    onLeftover(leftover.revision);
    for (const statement of ['delete-papers', 'delete-authors', 'delete-revision']) {
      await database.query(statement, leftover);
    }
  }
}
