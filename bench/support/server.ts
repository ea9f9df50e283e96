import { readFileSync, rmSync } from 'node:fs';
import { apiAt } from '../../test/support/api';
import { scratchFolder, startServer } from '../../test/support/processes';
import { sharedPath } from '../../test/support/shared';

export const HEP_TH = ['papers', 'citations'].map((name) => sharedPath(`data/hep-th/${name}.csv.gz`));

/** Runs `use` against a new server with a Neo4j of its own. */
export async function withServer(use) {
  const home = (process.env.TEST_HOME = scratchFolder());
  const server = await startServer({ CITELOOM_HOME: home });
  const api = apiAt(server.url);
  const importHepTh = () => api.importFiles(HEP_TH.map((file) => readFileSync(file)));
  try {
    await use({ api, url: server.url, home, importHepTh });
  } finally {
    await server.stop();
    rmSync(home, { recursive: true });
  }
}
