import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { sharedDatabase } from './processes';

/** Stands between a server and the shared Neo4j, to watch the traffic or to cut it. */
export async function databaseProxy() {
  const database = sharedDatabase();
  const sockets = new Set();
  const proxy = { sent: '', cut: false };
  const server = createServer((client) => {
    if (proxy.cut) return client.destroy();
    const upstream = connect(Number(new URL(database.NEO4J_URI).port), '127.0.0.1');
    client.on('data', (bytes) => (proxy.sent += bytes.toString('latin1')));
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  return Object.assign(proxy, {
    settings: { ...database, NEO4J_URI: `bolt://127.0.0.1:${server.address().port}` },
    dropAll,
    close: () => (dropAll(), server.close()),
  });
}
