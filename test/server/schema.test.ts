import { readdirSync, readFileSync } from 'node:fs';
import { buildClientSchema, getIntrospectionQuery, lexicographicSortSchema, printSchema } from 'graphql';
import { api } from '../support/api';

let schema;
beforeAll(
  async () => (schema = buildClientSchema(await api.ask(getIntrospectionQuery({ specifiedByUrl: true })))),
);

test('schema/ is what the server serves (npm run schema rewrites it)', () => {
  expect(readFileSync('schema/schema.graphql', 'utf8')).toBe(
    `${printSchema(lexicographicSortSchema(schema))}\n`,
  );
});

test('every type, field, argument and value is described', () => {
  const missing = [];
  const visit = (part, name) => {
    if (!part.description) missing.push(name);
    const children = part.args ?? part.getValues?.() ?? Object.values(part.getFields?.() ?? {});
    for (const child of children) visit(child, `${name}.${child.name}`);
  };
  for (const [name, type] of Object.entries(schema.getTypeMap()))
    if (!name.startsWith('__')) visit(type, name);
  expect(missing).toEqual([]);
});

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];
const examples = pages.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/```graphql\n(.*?)```/gs)].map(([, query], index) => [
    `${page} ${index + 1}`,
    query,
  ]),
);

test.each(examples)('the example in %s runs as it is', async (_, query) => {
  expect(JSON.stringify(await api.ask(query))).not.toMatch(/"FAILED"|"network":null|"result":null/);
});
