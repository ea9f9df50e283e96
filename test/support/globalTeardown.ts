import { rmSync } from 'node:fs';

export default async function globalTeardown() {
  const { stderr } = await globalThis.testServer.stop();
  rmSync(process.env.TEST_SCRATCH, { recursive: true, force: true });
  if (stderr) throw new Error(`The server logged a fault during the tests:\n${stderr}`);
}
