import type { Command } from 'commander';
import { command, csvOption, jsonOption } from '../command';
import { withClient } from '../connect';
import { printList, type Output } from '../output';

export const NETWORK = 'name kind paperCount authorCount citationCount';

export function networksCommand(): Command {
  return command('networks', 'list the stored networks', ['', '--json'])
    .addOption(jsonOption())
    .addOption(csvOption())
    .action((options: Output) =>
      withClient(async (client) => {
        const { networks } = await client.query<{ networks: object[] }>(`{ networks { ${NETWORK} } }`);
        await printList(options, networks, 'There are no networks. Make one with "citeloom import".');
      }),
    );
}
