import type { Network } from '../network/network';
import type { Report } from '../stats/work';
import { withDatabase, type Connection } from '../store/database';
import { readRevision } from '../store/readRevision';
import type { NetworkRecord, RevisionHead } from '../store/records';
import { writeRevision } from '../store/writeRevision';

// Packing and unpacking a whole network would hold up queries, so a worker does it over its own connection.

export function readNetwork(input: { connection: Connection; record: NetworkRecord }): Promise<Network> {
  return withDatabase(input.connection, (database) => readRevision(database, input.record));
}

export function writeNetwork(
  input: { connection: Connection; network: Network; head: RevisionHead },
  report: Report,
) {
  return withDatabase(input.connection, (database) =>
    writeRevision(database, input.network, input.head, report),
  );
}
