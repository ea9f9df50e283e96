// For maintainers: rewrites neo4j.lock.json for a version of Neo4j. Needs Maven.
// Usage: node scripts/lock-neo4j.mjs 5.26.30
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const version = process.argv[2];
if (!version) throw new Error('Usage: node scripts/lock-neo4j.mjs VERSION');

const project = mkdtempSync(path.join(tmpdir(), 'citeloom-lock-'));
const repository = path.join(project, 'jars');
writeFileSync(
  path.join(project, 'pom.xml'),
  `<project>
    <modelVersion>4.0.0</modelVersion>
    <groupId>citeloom</groupId><artifactId>lock</artifactId><version>1</version>
    <dependencies>
      <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>${version}</version></dependency>
    </dependencies>
  </project>`,
);
const options = ['-DincludeScope=runtime', '-Dmdep.useRepositoryLayout', `-DoutputDirectory=${repository}`];
execFileSync('mvn', ['--quiet', 'dependency:copy-dependencies', ...options], {
  cwd: project,
  stdio: 'inherit',
});

function describe(file) {
  const [name, version, artifactId, ...group] = file.split(path.sep).reverse();
  const bytes = readFileSync(path.join(repository, file));
  return {
    groupId: group.reverse().join('.'),
    artifactId,
    version,
    classifier: name.slice(`${artifactId}-${version}-`.length, -'.jar'.length) || undefined,
    bytes: bytes.length,
    sha256: createHash('sha256').update(bytes).digest('hex'),
  };
}

const jars = readdirSync(repository, { recursive: true }).filter((file) => file.endsWith('.jar'));
const lines = jars.sort().map((file) => `    ${JSON.stringify(describe(file))}`);
writeFileSync(
  new URL('../neo4j.lock.json', import.meta.url),
  `{\n  "version": "${version}",\n  "jars": [\n${lines.join(',\n')}\n  ]\n}\n`,
);
rmSync(project, { recursive: true });
