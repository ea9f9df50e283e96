import { attempt } from 'es-toolkit';
import type { Network } from '../network/network';
import type { Database } from './database';
import { checkRoomForSnapshot } from './diskSpace';
import { readRevision } from './readRevision';
import type { NetworkRecord } from './records';
import { readSnapshot, removeSnapshot, writeSnapshot } from './snapshots';

/** From its snapshot in `folder`, or else from Neo4j. */
export async function loadRevision(
  database: Database,
  record: NetworkRecord,
  folder: string,
): Promise<Network> {
  const [, snapshot] = attempt(() => readSnapshot(folder, record.revision));
  if (snapshot) return snapshot;
  const network = await readRevision(database, record);
  await keepSnapshot(database, record.revision, network, folder);
  return network;
}

/** Does without one where the disk is too full. */
export async function keepSnapshot(
  { connection }: Database,
  revision: string,
  network: Network,
  folder: string,
) {
  await checkRoomForSnapshot(connection, network)
    .then(() => writeSnapshot(folder, revision, network))
    .catch(() => removeSnapshot(folder, revision));
}
