import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) =>
  ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);

export const launchBrowser = () => chromium.launch({ executablePath });

export function describeInBrowser(name, tests) {
  if (executablePath) return describe(name, tests);
  if (process.env.CI) throw new Error(`CI may not skip "${name}", and there is no Chromium.`);
  process.stderr.write(`Skipping "${name}": no Chromium on the PATH or in CHROMIUM.\n`);
  return describe.skip(name, tests);
}
