#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { program } from 'commander';
import { UserError } from '../errors';
import { readSettings } from '../settings';
import { Client } from './client';
import { importNetwork } from './import';

const { version, description } = JSON.parse(
  readFileSync(require.resolve('../../package.json'), 'utf8'),
) as Record<string, string>;

program.name('citeloom').description(description).version(version).showHelpAfterError();

program
  .command('serve')
  .description('serve GraphQL, with a local Neo4j unless NEO4J_URI is set')
  // Loaded here, so that the other commands start quickly.
  .action(async () => (await import('./serve.js')).serve(readSettings()));

program
  .command('import')
  .description('load papers and links tables into a network, through the server at CITELOOM_URL')
  .argument('<name>', "the network's name")
  .argument('<files...>', 'CSV, TSV or xlsx, gzipped or not')
  .option('--replace', 'take the place of a network of that name')
  .option('--encoding <name>', 'of text files without a byte order mark (default: utf-8)')
  .addHelpText('after', '\nExample:\n  citeloom import my-field papers.csv links.csv.gz')
  .action((name: string, files: string[], options: object) =>
    importNetwork(new Client(readSettings()), name, files, options),
  );

program.parseAsync().catch((error: NodeJS.ErrnoException) => {
  console.error(error instanceof UserError || error.syscall ? `citeloom: ${error.message}` : error);
  process.exitCode = 1;
});
