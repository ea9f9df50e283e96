import { UserError } from '../errors';
import { LIMITS } from '../limits';
import { quoted } from '../wording';
import type { Database, Query } from './database';
import { revisionGone } from './readRevision';

export interface Publication {
  name: string;
  revision: string;
  replace: boolean;
  basedOn?: string | null;
}

export function checkNetworkName(name: string): void {
  if (name && name === name.trim() && name.length <= LIMITS.nameLength && !/[\p{Cc}\p{Cs}]/u.test(name))
    return;
  throw new UserError(
    `${quoted(name)} can't name a network. Use 1 to ${LIMITS.nameLength} characters on one line, with no space at either end.`,
  );
}

export function nameTaken(name: string): UserError {
  return new UserError(
    `There is a network named ${quoted(name)} already. Choose another name, or delete or replace it.`,
    'CONFLICT',
  );
}

/** Gives the revision that was current, if any. Its nodes stay until clearRevision. */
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

/** How long a replaced revision stays, for the requests that are still reading it on any server. */
const GRACE_MILLISECONDS = 10_000;

/** Every stored revision, and whether it is left over: replaced, deleted or abandoned a while ago. */
export async function readRevisions(database: Database) {
  await database.query('retire-abandoned');
  return database.query<{ revision: string; leftover: boolean }>('read-revisions', {
    grace: GRACE_MILLISECONDS,
  });
}

/** The Network node goes last, so an interrupted run can go on. */
export async function clearRevision(database: Database, revision: string): Promise<void> {
  for (const statement of ['delete-papers', 'delete-authors', 'delete-communities']) {
    while ((await database.values<number>(statement, { revision }))[0] > 0);
  }
  await database.query('delete-holder', { holder: revision });
}
