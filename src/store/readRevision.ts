import { UserError } from '../errors';
import { buildNetwork, type AuthorDraft, type PaperDraft } from '../network/buildNetwork';
import type { Network } from '../network/network';
import { quoted } from '../wording';
import type { Database } from './database';
import {
  paperFromProperties,
  type CommunityRecord,
  type NetworkRecord,
  type PaperProperties,
} from './records';

interface PaperRow {
  properties: PaperProperties;
  community: string | null;
  references: number[];
  authors: number[];
}

export function revisionGone(name: string): UserError {
  return new UserError(
    `The network ${quoted(name)} was replaced or deleted meanwhile. Ask again from the start.`,
    'CONFLICT',
  );
}

export async function readRevision(database: Database, { name, revision }: NetworkRecord): Promise<Network> {
  const papers: PaperDraft[] = [];
  const authors: AuthorDraft[] = [];
  const [communities] = await Promise.all([
    database.values<CommunityRecord>('read-all-communities', { revision }),
    database.forEachRow<AuthorDraft & { position: number }>('read-all-authors', { revision }, (author) => {
      authors[author.position] = author;
    }),
    database.forEachRow<PaperRow>(
      'read-all-papers',
      { revision },
      ({ properties, community, references, authors }) => {
        papers[properties.position as number] = Object.assign(paperFromProperties(properties), {
          community: community ?? undefined,
          references,
          authors,
        });
      },
    ),
  ]);
  // Only a revision that is still current is sure not to have been partly cleared away during the read.
  const current = await database.values<NetworkRecord>('read-networks');
  if (!current.some((network) => network.revision === revision)) throw revisionGone(name);
  return buildNetwork({ papers, authors, communities });
}
