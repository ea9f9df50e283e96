#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { program } from 'commander';
import { UserError } from '../errors';
import { faultOf, log } from '../log';
import { readSettings } from '../settings';
import { command, number } from './command';
import { backupCommand, restoreCommand } from './commands/backup';
import { exportCommand } from './commands/export';
import { fitCommand } from './commands/fit';
import { importCommand } from './commands/import';
import { jobsCommand, networksCommand } from './commands/lists';
import { queryCommand } from './commands/query';
import { regressCommand } from './commands/regress';
import { serve } from './commands/serve';
import { simulateCommand } from './commands/simulate';
import { work } from './commands/worker';

const { version, description } = JSON.parse(
  readFileSync(require.resolve('../../package.json'), 'utf8'),
) as Record<string, string>;

program.name('citeloom').description(description).version(version).showHelpAfterError();

/** A terminal is spared the routine lines. */
function loggingSettings() {
  const settings = readSettings();
  log.level = settings.CITELOOM_LOG_LEVEL ?? (process.stderr.isTTY ? 'warn' : 'info');
  return settings;
}

const commands = [
  command('serve', 'serve GraphQL, with a local Neo4j unless NEO4J_URI is set', ['']).action(() =>
    serve(loggingSettings()),
  ),
  command('worker', 'run jobs for the servers that share REDIS_URL and NEO4J_URI', ['', '--port 9100'])
    .option('--port <number>', 'serve /health and /metrics there', number)
    .action(({ port }: { port?: number }) => work(loggingSettings(), port)),
  importCommand(),
  networksCommand(),
  queryCommand(),
  exportCommand(),
  simulateCommand(),
  fitCommand(),
  regressCommand(),
  jobsCommand(),
  backupCommand(),
  restoreCommand(),
];
for (const each of commands) program.addCommand(each);
program.addHelpText(
  'after',
  `
A command uses the server at CITELOOM_URL, or else at HOST and PORT. If none runs at
HOST and PORT, it starts one and stops it after. For examples: citeloom help COMMAND`,
);

// A reader such as `head` may leave early, and what was started still has to be stopped.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && stream === process.stdout) fail(error);
  });
}

function fail(error: NodeJS.ErrnoException): void {
  // A failed write arrives twice: from the stream, and from the command.
  if (process.exitCode) return;
  const expected = error instanceof UserError || error.syscall;
  console.error(
    `citeloom: ${expected ? error.message : `Unexpected fault: ${JSON.stringify(faultOf(error))}`}`,
  );
  process.exitCode = 1;
}

// In place of Node's own report, which has the stack and may have a secret.
process.on('uncaughtException', (err) => {
  log.fatal({ err }, 'Crashed');
  process.exit(1);
});

program.parseAsync().catch(fail);
