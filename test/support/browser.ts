import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { describeIf } from './skipping';

const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) =>
  ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);

export const launchBrowser = (args = []) => chromium.launch({ executablePath, args });

export const describeInBrowser = describeIf(
  executablePath,
  'there is no Chromium on the PATH or in CHROMIUM',
);
