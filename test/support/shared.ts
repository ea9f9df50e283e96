import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { describeIf } from './skipping';

const folder = process.env.CITELOOM_TEST_DATA ?? path.join(__dirname, '../../../shared');
const present = existsSync(path.join(folder, 'data'));

export const sharedPath = (file) => path.join(folder, file);

export function sharedText(file) {
  const bytes = readFileSync(sharedPath(file));
  return (file.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
}

export const sharedJson = (file) => JSON.parse(sharedText(file));

export const sharedRows = (file) => Papa.parse(sharedText(file), { header: true, skipEmptyLines: true }).data;

/** Tests on the real data sets, which are not part of this repository. Read files inside tests and hooks only. */
export const describeWithSharedData = describeIf(present, `there is no data in ${folder}`);
