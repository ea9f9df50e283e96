import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { memoize } from 'es-toolkit';

const FOLDER = path.join(__dirname, '../../cypher');

/** The statement in cypher/NAME.cypher. */
export const statement = memoize((name: string) => readFileSync(path.join(FOLDER, `${name}.cypher`), 'utf8'));

/** The statements of each migration, in order. Migration n takes the database to version n. */
export function migrations(): string[][] {
  return readdirSync(path.join(FOLDER, 'migrations'))
    .sort()
    .map((file) =>
      statement(`migrations/${path.parse(file).name}`)
        .split(/;\s*$/m)
        .slice(0, -1),
    );
}
