#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { program } from 'commander';
import { UserError } from '../errors';
import { readSettings } from '../settings';
import { Client } from './client';
import { importCommand } from './import';

const { version, description } = JSON.parse(
  readFileSync(require.resolve('../../package.json'), 'utf8'),
) as Record<string, string>;

program.name('citeloom').description(description).version(version).showHelpAfterError();

program
  .command('serve')
  .description('serve GraphQL, with a local Neo4j unless NEO4J_URI is set')
  // Loaded here, so that the other commands start quickly.
  .action(async () => (await import('./serve.js')).serve(readSettings()));

program.addCommand(importCommand(() => new Client(readSettings())).showHelpAfterError());

program.parseAsync().catch((error: NodeJS.ErrnoException) => {
  console.error(error instanceof UserError || error.syscall ? `citeloom: ${error.message}` : error);
  process.exitCode = 1;
});
